/// The keys of a record that say what kind of record it is.
package struct RecordOutline {
  package enum Kind {
    case header, action, checkpoint
    /// In place of an action that the app could not write.
    case unencodable(cause: String)
    case stopped(cause: String)
  }

  private var action: JSONNode?
  private var sequenceNumber: JSONNode?
  private var time: JSONNode?
  private var timestamp: JSONNode?
  private var seed: JSONNode?
  private var masked: JSONNode?
  private var marker: JSONNode?
  private var isHeader: Bool = false
  private var hasState: Bool = false
  private var hasTypeTag: Bool = false
  private var hasOtherKeys: Bool = false

  @inline(__always)
  package init(of record: JSONNode) {
    guard record.kind == .object else { return }
    for key in record.children {
      switch RecordKey(key) {
      case .seq: sequenceNumber = key
      case .time: time = key
      case .action: action = key
      case .seed: seed = key
      case .timestamp: timestamp = key
      case .masked where sequenceNumber != nil && key.value.kind == .array: masked = key
      case .meta: break
      case .refold: isHeader = true
      case .state: (hasState, hasOtherKeys) = (true, true)
      case .unencodable, .stopped: (marker, hasOtherKeys) = (key, true)
      case .type: (hasTypeTag, hasOtherKeys) = (key.value.kind == .string, true)
      case .masked, nil: hasOtherKeys = true
      }
    }
  }

  package var kind: Kind {
    @inline(__always) get {
      if isHeader { return .header }
      if action != nil || hasTypeTag || sequenceNumber == nil { return .action }
      guard let marker else { return hasState ? .checkpoint : .action }
      let cause = marker.value.isText ? marker.value.string : "no reason given"
      return RecordKey(marker) == .stopped ? .stopped(cause: cause) : .unencodable(cause: cause)
    }
  }

  /// The key whose value is the whole action; `nil` where the record itself is.
  package var actionKey: JSONNode? {
    hasTypeTag || (hasOtherKeys && action?.value.kind == .string) ? nil : action
  }

  package var isNumbered: Bool { sequenceNumber != nil }
  package var isMasked: Bool { masked != nil && actionKey != nil }

  /// Reads the keys that describe the record, unless the action took them for its own. Those before
  /// a faulty one are read all the same.
  @inline(__always)
  package func read(into envelope: inout Envelope) throws(FormatFault) {
    func count(_ key: JSONNode?) throws(FormatFault) -> UInt64? {
      guard let key, !key.isRead else { return nil }
      key.isRead = true
      guard let number = key.value.wholeNumber else { throw .notACount(key: key.string) }
      return number
    }
    if isHeader { return }
    envelope.sequenceNumber = try count(sequenceNumber).map { Int(min($0, LogFormat.largestCount)) }
    if actionKey != nil {
      envelope.seed = try count(seed)
      masked?.isRead = true
    }
    if let key = time, !key.isRead, key.value.kind != .null {
      key.isRead = true
      envelope.time = key.value.recordTime
      if envelope.time == nil { throw .badTime }
    } else {
      envelope.time = timestamp?.value.timestamp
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
