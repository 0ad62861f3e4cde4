import RefoldReflection

/// A fault that a recorder met. The app is never disturbed by one.
public enum RecorderFailure: Error, CustomStringConvertible {
  /// The log could not be created or written, as on a full disk. It ends at its last whole record, and
  /// goes on in a new file once that and the state can be written.
  case cannotWrite(FileError)
  /// Something deleted the file that was being written. Given the state, recording goes on in a new one.
  case fileDeleted(path: String)
  /// A marker stands in for the action, and a replay stops there.
  case unencodableAction(any Error)
  /// A checkpoint or a header's state was left out.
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
      "the state could not be encoded (\(Self.safeDescription(of: error)))"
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

  /// Of an error of the app's, only the type: its message could quote a secret.
  static func safeDescription(of error: any Error) -> String {
    error is Obstacle || error is RecordingFault ? "\(error)" : "\(type(of: error))"
  }
}

/// Why a value cannot go into a record.
enum RecordingFault: Error, CustomStringConvertible {
  case notJSON, tooLarge, tooDeep, holdsObject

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

  /// For JSON of Refold's own. Each level takes a byte, so a short text cannot be too deep.
  static func confirmFits(_ json: String) throws(RecordingFault) {
    if json.utf8.count >= LogFormat.deepestNesting { try reading(json.utf8) { _ in } }
  }

  var description: String {
    switch self {
    case .notJSON: "what it encodes as is not JSON, as happens for Decimal.nan"
    case .tooLarge: "it is larger than \(LogFormat.largestRecord >> 20) MiB"
    case .tooDeep: "it nests more than \(LogFormat.deepestNesting) deep"
    case .holdsObject:
      "it holds an object, which redact would change in the live app; use secretNames or Recordable"
    }
  }
}
