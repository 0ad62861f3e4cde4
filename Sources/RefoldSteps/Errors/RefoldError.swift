/// A job that Refold could not do, for a reason other than bad input in a file.
public struct RefoldError: Error, Equatable, Codable, CustomStringConvertible {
  package enum Cause: Equatable, Codable {
    case unknownFeature(String, among: [String])
    case duplicateName(String)
    case resultMayBeState(feature: String)
    case badIgnoredPath(String, cause: String)
    case badRename(String, to: String, cause: String)
    case transitionHoldsReference(name: String, type: String)

    case noSuchStep(Int, last: Int)
    case notAMoment(String)
    case noTimes(file: String)
    case emptyRange(logStart: Timestamp?)
    case notReproducible(step: Int)
    case carriedOver(step: Int, paths: [StatePath])
    case noFixtures(in: [String])
    case pathNeverPresent(String)
    case notOneAction
    case other(String)
  }

  package let cause: Cause

  package init(_ cause: Cause) {
    self.cause = cause
  }

  public var description: String {
    switch cause {
    case .unknownFeature(let name, let names):
      "no feature named '\(name)'" + names.suggestion(for: name)
    case .duplicateName(let name): "the name '\(name)' is declared twice, or is reserved"
    case .resultMayBeState(let feature):
      "what the reducer of '\(feature)' returns could be its new state or an effect; for a new state, "
        + "write the closure as { (state: State, action: Action) in … }, and for an effect, as "
        + "{ state, action in _ = reduce(&state, action) }"
    case .badIgnoredPath(let path, let cause): "cannot ignore '\(path)': \(cause)"
    case .badRename(let old, let new, let cause): "cannot rename '\(old)' to '\(new)': \(cause)"
    case .transitionHoldsReference(let name, let type):
      "the transition '\(name)' reads a \(type) that holds a class reference, so its old and new "
        + "values would be one object; read plain values from it instead"

    case .noSuchStep(let step, let last): "there is no step \(step); the last is \(last)"
    case .notAMoment(let text):
      "'\(text)' is not a step or a time; write 12, 14:32, 14:32:05.120 or 2027-01-02T14:32:05Z"
    case .noTimes(let file): "\(file) records no times; give a step number"
    case .emptyRange(let start):
      "no action lies in that range"
        + (start.map { time in
          "; times are as the log writes them, and it starts at "
            + ByteBuffer.string { $0.append(timeOfDay: time) }
        } ?? "")
    case .notReproducible(let step):
      "step \(step) failed in one replay and not in the next, so the reducer is not deterministic"
    case .carriedOver(let step, let paths):
      "step \(step) differs from one pass to the next in the same process"
        + (paths.isEmpty ? "" : ", at " + listed(paths))
        + "; a singleton, a static variable or a cache carries over, or the reducer is not "
        + "deterministic. Keep the value in the state, or leave it out with .ignoring"
    case .noFixtures(let paths):
      "no fixtures (.ndjson or .jsonl files) in \(paths.joined(separator: ", "))"
    case .pathNeverPresent(let path): "the state has no '\(path)' at any step"
    case .notOneAction: "expected exactly one action, as JSON"
    case .other(let message): message
    }
  }
}
