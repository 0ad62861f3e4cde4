/// What a job has at hand in the process where it runs.
package final class JobContext {
  package let features: [AnyFeature]
  package let breadcrumb: Breadcrumb
  package var inputs: [SharedInput: Input] = [:]
  /// Where results and warnings go; `nil` in the library.
  package var console: Console?
  /// Those of the job that is running.
  package var options: JobOptions = JobOptions()
  /// Left by one job for the next in the same process.
  var timeline: Timeline?
  /// Left by one job for the next in the same process.
  var keptState: Snapshot?
  /// More to say, if the process dies with no supervisor to find out why.
  var lastWords: (() -> String)?
  /// Set where all passes share a process.
  var witness: CarryOverWitness?

  private var sharedCount: Int = 0

  package init(features: [AnyFeature], breadcrumb: Breadcrumb = Breadcrumb()) {
    self.features = features.map {
      var feature = $0
      feature.format.willDecode = breadcrumb.noteDecoding
      return feature
    }
    self.breadcrumb = breadcrumb
  }

  /// Makes an input known to the jobs that are run from now on.
  @discardableResult
  package func share(_ input: Input) -> SharedInput {
    sharedCount += 1
    inputs[SharedInput(number: sharedCount)] = input
    return SharedInput(number: sharedCount)
  }

  /// Closes an input that no later job will refer to.
  func unshare(_ input: SharedInput) {
    inputs[input] = nil
  }

  package subscript(shared: SharedInput) -> Input {
    guard let input = inputs[shared] else {
      preconditionFailure("a job refers to an input that is shared")
    }
    return input
  }

  /// The job's known halt, if it is in the file that is being read.
  var knownHalt: Halt? {
    options.knownHalt?.fileName == breadcrumb.fileName ? options.knownHalt : nil
  }

  package func warn(_ problem: LogProblem) {
    if !options.isQuiet { console?.diagnose { $0.write(locating(problem), as: .warning) } }
  }

  /// The problem at its place in one of a session's files, if it is in an input that joins them.
  package func locating(_ problem: LogProblem) -> LogProblem {
    inputs.values.first { $0.name == problem.file }?.locating(problem) ?? problem
  }
}

/// An open input, as a job refers to it.
package struct SharedInput: Codable, Hashable {
  fileprivate let number: Int
}
