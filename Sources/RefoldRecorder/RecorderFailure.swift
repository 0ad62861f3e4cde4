import RefoldReflection

/// A fault that a recorder met. The app is never disturbed by one.
public enum RecorderFailure: Error, CustomStringConvertible {
  /// The log could not be created or written, as on a full disk. It ends at its last whole record.
  case cannotWrite(FileError)
  /// A marker stands in for the action, and a replay stops there.
  case unencodableAction(any Error)
  /// A checkpoint or a header's state was left out.
  case unencodableState(any Error)
  /// The size cap was reached with no state to open a new file with, so recording has stopped.
  case sizeCapReached
  /// The state to start from could not be written or has no redaction, so nothing is recorded.
  case noStateToStartFrom

  public var description: String {
    switch self {
    case .cannotWrite(let error): "recording has stopped: \(error)"
    case .unencodableAction(let error):
      "an action could not be encoded (\(Self.safeDescription(of: error)))"
    case .unencodableState(let error):
      "the state could not be encoded (\(Self.safeDescription(of: error)))"
    case .sizeCapReached:
      "recording has stopped at its size cap, with no state to begin a new file from"
    case .noStateToStartFrom:
      "nothing is recorded: the state to start from could not be written, or is not redacted as actions are"
    }
  }

  /// Of an error of the app's, only the type: its message could quote a secret.
  static func safeDescription(of error: any Error) -> String {
    (error as? Obstacle)?.description ?? "\(type(of: error))"
  }
}
