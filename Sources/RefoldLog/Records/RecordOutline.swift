/// The keys of a record that say what kind of record it is.
struct RecordOutline {
  /// The start of 2008. A `timestamp` that is a smaller number counts from some launch or boot.
  private static let earliestTimestamp: Double = 220_838_400

  var action: JSONNode?
  var state: JSONNode?
  var sequenceNumber: JSONNode?
  var time: JSONNode?
  var timestamp: JSONNode?
  var seed: JSONNode?
  var marker: JSONNode?
  var masked: JSONNode?
  var isHeader: Bool = false
  var hasTypeTag: Bool = false
  var hasOtherKeys: Bool = false

  @inline(__always)
  init(of record: JSONNode) {
    guard record.kind == .object else { return }
    for key in record.children {
      if key.isLonger(than: "unencodable".utf8.count) {
        hasOtherKeys = true
      } else if key.spells("seq") {
        sequenceNumber = key
      } else if key.spells("time") {
        time = key
      } else if key.spells("action") {
        action = key
      } else if key.spells("seed") {
        seed = key
      } else if key.spells("timestamp") {
        timestamp = key
      } else if key.spells("masked"), sequenceNumber != nil, key.value.kind == .array {
        masked = key
      } else if !key.spells("meta") {
        hasTypeTag = hasTypeTag || (key.spells("type") && key.value.kind == .string)
        isHeader = isHeader || key.spells("refold")
        if key.spells("state") { state = key }
        if key.spells("unencodable") || key.spells("stopped") { marker = key }
        hasOtherKeys = true
      }
    }
  }

  /// The key whose value is the whole action.
  var envelope: JSONNode? {
    hasTypeTag || (hasOtherKeys && action?.value.kind == .string) ? nil : action
  }

  var isAboutAnAction: Bool { action != nil || hasTypeTag || sequenceNumber == nil }

  /// Reads the keys that describe the record, unless the action took them for its own.
  @inline(__always)
  func readMetadata(into record: inout Record) throws(Fault) {
    func whole(_ key: JSONNode?) throws(Fault) -> UInt64? {
      guard let key, !key.isRead else { return nil }
      key.isRead = true
      guard let number = key.value.wholeNumber else { throw .badEnvelope(key: key.string) }
      return number
    }
    record.sequenceNumber = try whole(sequenceNumber).map { Int(min($0, LogFormat.largestCount)) }
    record.isEnveloped = envelope != nil
    if record.isEnveloped { record.seed = try whole(seed) }
    if let key = masked, record.isEnveloped {
      key.isRead = true
      record.isMasked = true
    }
    if let key = time, !key.isRead, key.value.kind != .null {
      key.isRead = true
      record.time = key.value.recordTime
      if record.time == nil { throw .badEnvelope(key: "time") }
    } else if let value = timestamp?.value, let time = value.recordTime,
      value.kind == .string || time.sinceReferenceDate > Self.earliestTimestamp
    {
      record.time = time
    }
  }
}

extension JSONNode {
  @inline(__always)
  fileprivate var recordTime: Timestamp? {
    if kind == .string, let time = Timestamp(iso8601: content) { return time }
    return numberBytes.flatMap { NumberText($0).double }.flatMap(Timestamp.init(recordTime:))
  }
}
