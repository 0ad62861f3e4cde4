import Examples
import Foundation
import RefoldCLI
import Testing

/// What a command did. Paths in the package and in the scratch folder are made relative.
struct Outcome: Equatable {
  var status: Int32
  var output: String
  var errors: String = ""

  var lines: [String] { output.split(separator: "\n").map(String.init) }
}

/// An iOS simulator can run neither a shell nor the built programs.
let canStartPrograms: Bool = {
  #if os(macOS) || os(Linux)
    true
  #else
    false
  #endif
}()

extension Trait where Self == ConditionTrait {
  static var startsPrograms: Self {
    .enabled(if: canStartPrograms, "no program can be started here")
  }
}

/// A program that was built beside the tests.
func builtProgram(_ name: String) -> String {
  #if os(macOS)
    Bundle(for: Scratch.self).bundleURL.deletingLastPathComponent().path + "/" + name
  #else
    Bundle.main.bundleURL.path + "/" + name
  #endif
}

private func capture(input: String, in scratch: Scratch?, _ run: (File, File, File) throws -> Int32)
  throws -> Outcome
{
  let files = try (0..<3).map { _ in try File.temporary() }
  try files[0].write(input)
  lseek(files[0].descriptor, 0, SEEK_SET)
  let status = try run(
    File(adopting: dup(files[0].descriptor), path: "<stdin>"), files[1], files[2])
  let texts = try files.dropFirst().map { file in
    String(
      decoding: try Input(name: "", stored: file, pipe: nil, origin: 0).open().readAll(),
      as: UTF8.self
    )
    .replacing(packageRoot + "/", with: "").replacing((scratch?.path ?? "\0") + "/", with: "")
  }
  return Outcome(status: status, output: texts[0], errors: texts[1])
}

/// Runs a command in this process. The bundled features run in workers, and any others through a `MessagingRunner`.
@MainActor
func refold(
  _ arguments: String..., input: String = "", features: [any Replayable]? = nil,
  variables: [String: String] = [:], in scratch: Scratch? = nil
) throws -> Outcome {
  try refold(
    arguments: arguments, input: input, features: features, variables: variables, in: scratch)
}

@MainActor
func refold(
  arguments: [String], input: String = "", features: [any Replayable]? = nil,
  variables: [String: String] = [:], in scratch: Scratch? = nil
) throws -> Outcome {
  try capture(input: input, in: scratch) { input, output, errors in
    var environment = Environment(
      input: input, output: output, errors: errors,
      variables: ProcessInfo.processInfo.environment.filter { $0.key != "GITHUB_ACTIONS" }.merging(
        variables
      ) { $1 },
      programName: "refold", executablePath: canStartPrograms ? builtProgram("refold") : "")
    if features != nil || !canStartPrograms { environment.makeRunner = MessagingRunner.init }
    let erased = (features ?? bundledFeatures).map(\.erased)
    return Refold.run(arguments, features: erased, in: environment).rawValue
  }
}

/// Runs a shell command in a folder, with the built programs on the path.
func shell(_ command: String, input: String = "", in folder: String = packageRoot) throws -> Outcome
{
  var variables = ProcessInfo.processInfo.environment
  variables["PATH"] = builtProgram("") + ":" + variables["PATH", default: ""]
  variables["GITHUB_ACTIONS"] = nil
  return try capture(input: input, in: nil) { input, output, errors in
    let ending = try ChildProcess(
      "/bin/sh", arguments: ["-c", "cd \"$0\" || exit\n" + command, folder], variables: variables,
      files: [input, output, errors]
    ).wait()
    return switch ending {
    case .exit(let status): status
    case .signal(let signal): 128 + signal
    }
  }
}

/// Opens some text as a log.
@MainActor
func openLog(_ text: String, of feature: any Replayable = transferFeature) throws -> Log {
  let (file, context) = (try File.temporary(), JobContext(features: [feature.erased]))
  try file.write(text)
  let input = context.share(Input(name: "log", stored: file, pipe: nil, origin: 0))
  return try Log(LogReference(.shared(input)), in: context)
}

func startFaultyApp(_ arguments: [String]) throws -> (
  output: File, command: ChildProcess
) {
  let (ours, theirs) = try ChildProcess.makeChannel()
  let nothing = try File("/dev/null", for: .updating)
  let command = try ChildProcess(
    builtProgram("faulty-app"), arguments: arguments,
    variables: ProcessInfo.processInfo.environment, files: [nothing, theirs, nothing])
  return (ours, command)
}

/// Kills `faulty-app` once it has printed so many lines. Returns how many it had printed when it died.
func runUntilKilled(_ arguments: [String], afterLines count: Int) throws -> Int {
  let (ours, child) = try startFaultyApp(arguments)
  var returned = 0
  let received = ByteBuffer()
  while returned < count || ours.becomesReadable(withinMilliseconds: 0) {
    guard try ours.read(into: received, upTo: 1) == 1 else { break }
    guard received.bytes.last == 0x0A else { continue }
    returned += 1
    guard returned == count else { continue }
    child.send(SIGKILL)
    child.wait()
  }
  return returned
}
