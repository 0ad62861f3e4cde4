extension Recorder {
  /// How a recorder writes.
  public struct Options: Sendable {
    /// The default ``secretNames``.
    public static var commonSecretNames: [String] {
      [
        "password", "passcode", "passphrase", "PIN", "secret", "token", "API key", "authorization",
        "cookie", "CVV",
        "card number",
      ]
    }

    /// The default ``folderCap``.
    public static var usualFolderCap: Int { LogFolder.usualCap }

    /// Written to each file's header.
    public var appVersion: String?
    /// Runs before any byte is written.
    public var redact: Redaction?
    /// Strings under these names, matched by whole words, are masked before any byte is written. With none, nothing is.
    public var secretNames: [String]
    /// Parts of the state to leave out, such as `"photos"` or `"rows[*].thumbnail"`.
    public var unrecordedPaths: [String]
    /// Whether the state is written unasked: the first one whole, and then what each step changes.
    public var checkpointsAutomatically: Bool
    /// Where `checkpointsAutomatically` is false, writes the whole state after every so many actions.
    public var checkpointInterval: Int?
    /// The size in bytes past which a new file is begun, which opens with the state.
    /// Where there is no state to write, recording stops instead.
    public var sizeCap: Int?
    /// The size in bytes past which recorders' files in the folder are deleted, oldest first; `nil` for no limit.
    /// The default leaves alone the logs of Refold 0.2 and earlier, which had none.
    public var folderCap: Int?
    /// Is told of each fault; by default they are printed.
    ///
    /// It is called on the thread that met the fault. From `reduce`, which holds the state, it is called just after:
    /// on the main actor if that is where the fault was met, and otherwise in a detached task.
    public var onFailure: @Sendable (RecorderFailure) -> Void {
      get { ownHandler ?? Recording.printFailure }
      set { ownHandler = newValue }
    }
    private(set) var ownHandler: (@Sendable (RecorderFailure) -> Void)?
    /// The time to record.
    public var now: @Sendable () -> Date

    var allowsStates: Bool { redact == nil || redact?.state != nil }

    /// Makes options; each parameter sets the property of its name.
    public init(
      appVersion: String? = nil, redact: Redaction? = nil, checkpointInterval: Int? = nil,
      sizeCap: Int? = nil, folderCap: Int? = usualFolderCap,
      secretNames: [String] = commonSecretNames, unrecordedPaths: [String] = [],
      checkpointsAutomatically: Bool = true, now: @escaping @Sendable () -> Date = { Date() },
      onFailure: (@Sendable (RecorderFailure) -> Void)? = nil
    ) {
      self.appVersion = appVersion
      self.redact = redact
      self.checkpointInterval = checkpointInterval
      self.sizeCap = sizeCap
      self.folderCap = folderCap
      self.secretNames = secretNames
      self.unrecordedPaths = unrecordedPaths
      self.checkpointsAutomatically = checkpointsAutomatically
      self.now = now
      self.ownHandler = onFailure
    }
  }

  /// Removes secrets from what is recorded. Its closures run on the thread that records.
  public struct Redaction: @unchecked Sendable {
    let action: (Action) -> Action
    let state: ((State) -> State)?

    /// - Parameters:
    ///   - action: Returns the action to write in place of the one sent.
    ///   - state: Returns the state to write. Without it no state is ever written, since a secret
    ///     in an action usually ends up in the state too. Nor is a state that holds an object, since changing a copy
    ///     of that would change the app's own.
    public init(
      action: @escaping (Action) -> Action, state: ((State) -> State)? = nil
    ) {
      self.action = action
      self.state = state
    }
  }
}
