/// The keys that say what kind of record one is, and describe it.
package enum RecordKey: CaseIterable {
  case seq, time, action, seed, masked, unrecorded, state, unencodable, stopped, refold
  /// Only other tools write these.
  case timestamp, meta, type

  package init?(_ key: JSONNode) {
    guard let known = Self.allCases.first(where: { key.spells($0.spelling) }) else { return nil }
    self = known
  }

  @inline(__always)
  static func ~= (known: RecordKey, name: Bytes) -> Bool { name.equals(Bytes(known.spelling)) }

  @inline(__always)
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
    case .timestamp: "timestamp"
    case .meta: "meta"
    case .type: "type"
    }
  }

  var isNeededToReplay: Bool {
    switch self {
    case .seq, .time, .action, .seed, .unrecorded, .state, .refold: true
    case .masked, .unencodable, .stopped, .timestamp, .meta, .type: false
    }
  }
}

extension JSONNode {
  /// A record's value for a key.
  package subscript(key: RecordKey) -> JSONNode? { self.key(key.spelling)?.value }

  /// The paths that a record says were masked in it.
  package var maskedPaths: [String] {
    guard let list = self[.masked], list.kind == .array else { return [] }
    return list.children.filter(\.isText).map(\.string)
  }
}

extension JSONWriter {
  subscript(record key: RecordKey) -> JSONWriter { self[key.spelling] }
}
