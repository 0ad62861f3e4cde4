import RefoldReflection

/// A fault that a recorder met. The app is never disturbed by one.
public enum RecorderFailure: Error, CustomStringConvertible {
  /// The log could not be created or written, as on a full disk. It ends at its last whole record, and
  /// goes on in a new file once that and the state can be written.
  case cannotWrite(FileError)
  /// Something deleted the file that was being written. Given the state, recording goes on in a new one.
  case fileDeleted(path: String)
  /// `encode` failed. A marker stands in for the action, and a replay stops there.
  case unencodableAction(any Error)
  /// The log does not hold a part of an action or of the state, or not so that it can be rebuilt. The rest is there.
  case unrecorded(path: String, explanation: String)
  /// The state cannot be written, so from here on the log has the actions alone.
  case unencodableState(any Error)
  /// The size cap was reached with no state to open a new file with, so recording has stopped.
  case sizeCapReached
  /// The state to start from could not be written or has no redaction, so nothing is recorded.
  case noStateToStartFrom
  /// An option cannot do what it says.
  case optionHasNoEffect(name: String, cause: String)
  /// The state has a secret at this path, which an earlier action carried under a name that did not say so.
  case secretWasRecorded(path: String)

  public var description: String {
    switch self {
    case .cannotWrite(let error):
      "recording has stopped until a file and the state can be written: \(error)"
    case .fileDeleted(let path):
      "\(path) was deleted; recording goes on in a new file if it is given the state"
    case .unencodableAction(let error):
      "an action could not be encoded (\(Self.safeDescription(of: error)))"
    case .unencodableState(let error):
      "the state and its changes are not recorded from here on: \(Self.safeDescription(of: error))"
    case .unrecorded(let path, let explanation):
      "'\(path)' is not recorded, as it is \(explanation)"
    case .sizeCapReached:
      "recording has stopped at its size cap, with no state to begin a new file from"
    case .noStateToStartFrom:
      "nothing is recorded: the state to start from could not be written, or is not redacted as actions are"
    case .optionHasNoEffect(let name, let cause): "\(name) cannot take effect: \(cause)"
    case .secretWasRecorded(let path):
      "the secret in '\(path)' is in the log unmasked, since the action that carried it has no telling name; "
        + "rename its case or label, or add that name to secretNames"
    }
  }

  /// Whether it would be met again at every action, and so is told only once.
  var wouldRecur: Bool {
    switch self {
    case .unencodableState, .unrecorded, .optionHasNoEffect, .secretWasRecorded: true
    case .cannotWrite, .fileDeleted, .unencodableAction, .sizeCapReached, .noStateToStartFrom: false
    }
  }

  init(_ obstacle: Obstacle) {
    self = .unrecorded(path: obstacle.shownPath, explanation: obstacle.explanation)
  }

  /// Of an error of the app's, only the type: its message could quote a secret.
  static func safeDescription(of error: any Error) -> String {
    error is RecordingFault ? "\(error)" : "\(type(of: error))"
  }
}

/// Why a value cannot go into a record.
enum RecordingFault: Error, CustomStringConvertible {
  case notJSON, tooLarge, tooDeep, holdsObject
  case largeState(largestField: String?)

  /// Lends some JSON, unless a replay would refuse a record of it.
  static func reading<Output>(_ json: some Collection<UInt8>, _ use: (JSONNode) -> Output)
    throws(RecordingFault) -> Output
  {
    // A record has a few members and one level of its own.
    guard json.count < LogFormat.largestRecord - (1 << 16) else { throw .tooLarge }
    do {
      return try JSONTape.reading(json, deepestNesting: LogFormat.deepestNesting - 1, use)
    } catch {
      throw error.fault == .tooDeep ? .tooDeep : .notJSON
    }
  }

  static func confirmFits(_ state: RecordedForm) throws(RecordingFault) {
    if state.value.size(upTo: LogFormat.largestValue, in: state.arena) > LogFormat.largestValue {
      throw largeState(state)
    }
  }

  static func largeState(_ state: RecordedForm) -> RecordingFault {
    let arena = Arena()
    let sizes = state.value.children(in: arena).lazy.map {
      $0.size(upTo: LogFormat.largestValue, in: arena)
    }
    return .largeState(
      largestField: zip(state.value.layout.fields, sizes).max { $0.1 < $1.1 }?.0.name.string)
  }

  var description: String {
    switch self {
    case .notJSON: "what it encodes as is not JSON, as happens for Decimal.nan"
    case .tooLarge: "it is larger than \(LogFormat.largestRecord >> 20) MiB"
    case .tooDeep: "it nests more than \(LogFormat.deepestNesting) deep"
    case .largeState(let field):
      "it is larger than \(LogFormat.largestValue >> 20) MiB"
        + (field.map { "; unrecordedPaths can leave out '\($0)', or a part of that" } ?? "")
    case .holdsObject:
      "it holds an object, which redact would change in the live app; use secretNames or Recordable"
    }
  }
}
