/// The keys of a record that say what kind of record it is.
package struct RecordOutline {
  package enum Kind {
    case header, action, checkpoint
    /// What the action before it did.
    case ending
    /// Changes that no action made.
    case noAction
    case changesStop(cause: String)
    /// In place of an action that the app could not write.
    case unencodable(cause: String)
    case stopped(cause: String)
  }

  /// The key whose value is the whole action; `nil` where the record itself is.
  package private(set) var actionKey: JSONNode?
  package private(set) var isMasked: Bool = false
  /// Whether the recorder says that a part of its value is missing, or cannot be rebuilt.
  package private(set) var isIncomplete: Bool = false
  package private(set) var describesTypes: Bool = false
  /// Whether the recorder has promised a record of the action's end.
  package private(set) var isReducing: Bool = false
  package private(set) var overlaps: Bool = false
  private var hasChanges: Bool = false

  private let record: JSONNode
  private var sequenceNumber: JSONNode?
  private var time: JSONNode?
  private var seed: JSONNode?
  private var hasTimestamp: Bool = false
  private var isHeader: Bool = false
  private var isAboutAnAction: Bool = true

  /// Whether every key is the format's, and none a flat action's own.
  private var isRecorders: Bool = false

  /// - Parameter mayHaveChanges: As the log's header says.
  package init(of record: JSONNode, mayHaveChanges: Bool = false) {
    self.record = record
    guard record.kind == .object else { return }
    var (hasTypeTag, hasOtherKeys) = (false, false)
    for key in record.children {
      let unescaped = key.hasEscapes ? RecordKey(key).map { Bytes($0.spelling) } : nil
      switch unescaped ?? key.content {
      case .seq: sequenceNumber = key
      case .time: time = key
      case .action: actionKey = key
      case .seed: seed = key
      case .timestamp: hasTimestamp = true
      case .masked where (mayHaveChanges || sequenceNumber != nil) && key.value.kind == .array:
        isMasked = true
      case .unrecorded where mayHaveChanges || sequenceNumber != nil: isIncomplete = true
      case .meta: break
      case .changes: (hasChanges, hasOtherKeys) = (true, true)
      case .types: (describesTypes, hasOtherKeys) = (true, true)
      case .reducing: (isReducing, hasOtherKeys) = (key.value.kind == .true, true)
      case .overlaps: (overlaps, hasOtherKeys) = (true, true)
      case .refold: isHeader = true
      case .type: (hasTypeTag, hasOtherKeys) = (key.value.kind == .string, true)
      default: hasOtherKeys = true
      }
    }
    isAboutAnAction = actionKey != nil || hasTypeTag || sequenceNumber == nil
    isRecorders = mayHaveChanges && sequenceNumber != nil && !hasTypeTag
    if !isRecorders {
      (hasChanges, describesTypes, isReducing, overlaps) = (false, false, false, false)
    }
    if hasTypeTag || (hasOtherKeys && !isRecorders && actionKey?.value.kind == .string) {
      actionKey = nil
    }
    isMasked = isMasked && (actionKey != nil || isRecorders)
  }

  package var kind: Kind {
    func cause(_ marker: JSONNode) -> String { marker.isText ? marker.string : "no reason given" }
    if isHeader { return .header }
    if isAboutAnAction { return .action }
    if hasChanges { return record[.noAction] == nil ? .ending : .noAction }
    if isRecorders, let marker = record[.changesStop] { return .changesStop(cause: cause(marker)) }
    if let marker = record[.stopped] { return .stopped(cause: cause(marker)) }
    if let marker = record[.unencodable] { return .unencodable(cause: cause(marker)) }
    return record[.state] == nil ? .action : .checkpoint
  }

  package var isNumbered: Bool { sequenceNumber != nil }

  /// Reads the keys that describe the record, unless the action took them for its own. Those before
  /// a faulty one are read all the same.
  package func read(into envelope: inout Envelope) throws(FormatFault) {
    func count(_ key: JSONNode?) throws(FormatFault) -> UInt64? {
      guard let key, !key.isRead else { return nil }
      key.isRead = true
      guard let number = key.value.wholeNumber else { throw .notACount(key: key.string) }
      return number
    }
    if isHeader { return }
    envelope.sequenceNumber = try count(sequenceNumber).map { Int(min($0, LogFormat.largestCount)) }
    if actionKey != nil { envelope.seed = try count(seed) }
    if isMasked { record.key(RecordKey.masked.spelling)?.isRead = true }
    if isRecorders, actionKey != nil {
      for key in record.children
      where .reducing ~= key.content || .as ~= key.content || .types ~= key.content {
        key.isRead = true
        key.value.markRead()
      }
    }
    if let key = time, !key.isRead, key.value.kind != .null {
      key.isRead = true
      envelope.time = key.value.recordTime
      if envelope.time == nil { throw .badTime }
    } else {
      envelope.time = hasTimestamp ? record[.timestamp]?.timestamp : nil
    }
  }
}

extension JSONNode {
  /// The time that another tool's `timestamp` gives. A number from before 2008 counts from some launch or boot.
  package var timestamp: Timestamp? {
    let startOf2008: Double = 220_838_400
    return recordTime.flatMap { kind == .string || $0.sinceReferenceDate > startOf2008 ? $0 : nil }
  }

  @inline(__always)
  fileprivate var recordTime: Timestamp? {
    if kind == .string, let time = Timestamp(iso8601: content) { return time }
    return numberBytes.flatMap { NumberText($0).double }.flatMap(Timestamp.init(recordTime:))
  }
}
