import Examples
import Foundation
import RefoldEngine
import RefoldRecorder

/// An app that records as the manual says, into a folder of its own.
final class RecordedRun<State, Action> {
  let scratch: Scratch
  let recorder: Recorder<State, Action>
  var state: State
  private let reduce: (inout State, Action) -> Void
  private let reported: Locked<[String]> = Locked([])

  init(
    from state: State, in scratch: Scratch? = nil, reduce: @escaping (inout State, Action) -> Void,
    configure: (inout Recorder<State, Action>.Options) -> Void = { _ in }
  ) throws {
    var options = Recorder<State, Action>.Options(onFailure: { [reported] failure in
      reported.locked { $0.append("\(failure)") }
    })
    configure(&options)
    self.scratch = try scratch ?? Scratch()
    self.recorder = Recorder(
      feature: "f", directory: self.scratch.url.appendingPathComponent("logs"), options: options)
    self.state = state
    self.reduce = reduce
  }

  var folder: String { scratch["logs"] }
  var paths: [String] { recorder.fileURLs.map(\.path) }
  var failures: [String] { reported.locked { $0 } }

  /// All its files, joined.
  var text: String { get throws { try paths.map(contents).joined() } }

  /// Records through `reduce`.
  func run(_ actions: [Action]) {
    for action in actions { recorder.reduce(&state, action, with: reduce) }
  }

  /// Runs a command on the folder, in a program that has none of the app's code.
  @MainActor
  func stock(_ command: String, _ arguments: String...) throws -> Outcome {
    try refold(arguments: [command, folder] + arguments, features: bundledFeatures, in: scratch)
  }

  /// Records through `record` alone.
  func send(_ actions: [Action]) {
    for action in actions {
      recorder.record(action, state: state)
      reduce(&state, action)
    }
  }
}
