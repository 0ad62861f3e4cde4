/// One record of a log, or one remark about it.
@usableFromInline
package struct Record: BitwiseCopyable {
  enum Kind: UInt8 {
    /// Tokenized and not yet looked at.
    case raw
    case action
    /// A record for which the user's `decode` returned nil.
    case skipped
    /// An action that a store sends itself, and that the feature does not have.
    case startUp
    case header
    case checkpoint
    /// What the action before it did.
    case ending
    /// Changes that no action made.
    case noAction
    case error
    /// An error past which the rest of the file cannot be read.
    case fatalError
    case warning
  }

  var kind: Kind
  package var line: Int
  /// Where its bytes are in the file.
  package var offset: Int = 0
  package var length: Int = 0
  /// Where its tokens start on the batch's tape.
  var tapeIndex: Int = 0
  /// Its place among the batch's actions or problems.
  var detail: Int = 0
  package var envelope: Envelope = Envelope()
  /// Whether the action is under `action`, so that the record can take a `seed`.
  package var isEnveloped: Bool = false
  /// Whether it lists parts that are masked or unrecorded.
  package var hidesParts: Bool = false
  var describesTypes: Bool = false
  var isReducing: Bool = false
  /// Whether another call of the recorder was under way.
  package var overlaps: Bool = false
}
