/// The keys that say what kind of record one is, and describe it.
@usableFromInline
package enum RecordKey: CaseIterable, Sendable {
  case seq, time, action, seed, masked, unrecorded, state, unencodable, stopped, refold
  /// What a step did, from format 3 on.
  case changes, properties, nanoseconds, noAction, since, overlaps, changesStop
  /// What a reader with none of the app's code needs besides.
  case types, typeOf, `as`, reducing
  /// Only other tools write these.
  case timestamp, meta, type

  package init?(_ key: JSONNode) {
    guard let known = Self.allCases.first(where: { key.spells($0.spelling) }) else { return nil }
    self = known
  }

  @inline(__always)
  static func ~= (known: RecordKey, name: Bytes) -> Bool { name.equals(Bytes(known.spelling)) }

  @inlinable @inline(__always)
  package var spelling: StaticString {
    switch self {
    case .seq: "seq"
    case .time: "time"
    case .action: "action"
    case .seed: "seed"
    case .masked: "masked"
    case .unrecorded: "unrecorded"
    case .state: "state"
    case .unencodable: "unencodable"
    case .stopped: "stopped"
    case .refold: "refold"
    case .changes: "changes"
    case .properties: "properties"
    case .nanoseconds: "nanoseconds"
    case .noAction: "noAction"
    case .since: "since"
    case .overlaps: "overlaps"
    case .changesStop: "changesStop"
    case .types: "types"
    case .typeOf: "typeOf"
    case .as: "as"
    case .reducing: "reducing"
    case .timestamp: "timestamp"
    case .meta: "meta"
    case .type: "type"
    }
  }

  var isNeededToReplay: Bool {
    [.seq, .time, .action, .seed, .unrecorded, .state, .refold, .changes, .noAction].contains(self)
  }

  /// Whether it is true only of the app's own run, and so is left out of a log that is made from that.
  var isOfRecordingAlone: Bool {
    [.properties, .overlaps, .types, .typeOf, .as, .reducing].contains(self)
  }
}

extension JSONNode {
  /// A record's value for a key.
  @inlinable package subscript(key: RecordKey) -> JSONNode? {
    @inline(__always) get { self.key(key.spelling)?.value }
  }

  /// The paths that a record says were masked in it.
  package var maskedPaths: [String] {
    guard let list = self[.masked], list.kind == .array else { return [] }
    return list.children.filter(\.isText).map(\.string)
  }
}

extension JSONWriter {
  subscript(record key: RecordKey) -> JSONWriter { self[key.spelling] }
}
