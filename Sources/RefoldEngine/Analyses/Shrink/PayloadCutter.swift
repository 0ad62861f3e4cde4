/// The pass of shrinking that takes out of payloads and the starting state whatever the failure does not need.
struct PayloadCutter {
  /// A value in the log, by its record's number and then its keys and indices.
  private typealias Part = (path: ArraySlice<String>, value: JSONValue, size: Int)

  /// Where nearly everything must stay, this bounds the time. The largest parts are tried first.
  private static let mostRefusals: Int = 1000
  /// A shorter text is left whole, so that the log stays readable.
  private static let longestText: Int = 80

  /// An array of the records.
  private var log: JSONValue
  private let stillFails: ([JSONValue]) throws -> Bool
  private var refusalCount: Int = 0

  static func cut(_ records: [JSONValue], stillFails: @escaping ([JSONValue]) throws -> Bool) throws
    -> [JSONValue]
  {
    var cutter = PayloadCutter(log: .array(records), stillFails: stillFails)
    let (recordParts, state) = (parts(of: cutter.log, at: []), RecordKey.state.spelling.description)
    let header = try cutter.cutChildren(of: recordParts[0]) { $0 == state }
    var pending = parts(of: header, at: recordParts[0].path).filter { $0.path.last == state }
    pending += recordParts.dropFirst().flatMap { parts(of: $0.value, at: $0.path) }
    while cutter.refusalCount < mostRefusals,
      let place = pending.indices.max(by: { pending[$0].size < pending[$1].size })
    {
      let part = pending.remove(at: place)
      try cutter.cutText(of: part)
      pending += parts(of: try cutter.cutChildren(of: part) { _ in true }, at: part.path).filter {
        $0.size > 1
      }
    }
    return cutter.log.elements ?? records
  }

  private static func parts(of value: JSONValue, at path: ArraySlice<String>) -> [Part] {
    value.children.map { (path + [$0.key], $0.value, $0.value.size) }
  }

  /// Returns what is left of it.
  private mutating func cutChildren(of part: Part, where mayGo: (String) -> Bool) throws
    -> JSONValue
  {
    var gone: Set<String> = []
    try part.value.children.map(\.key).filter(mayGo).offerInHalves { run in
      guard try adopt(part.value.without(gone.union(run)), at: part.path) else { return false }
      gone.formUnion(run)
      return true
    }
    return part.value.without(gone)
  }

  private mutating func cutText(of part: Part) throws {
    guard var text = part.value.string else { return }
    while text.count > Self.longestText {
      // A multiple of four keeps Base64 whole.
      let starts = [8, text.count / 8 * 4].map { String(text.prefix($0)) }
      guard let shorter = try starts.first(where: { try adopt(.string($0), at: part.path) }) else {
        return
      }
      text = shorter
    }
  }

  /// Puts a value in the log, if that still fails with it.
  private mutating func adopt(_ value: JSONValue, at path: ArraySlice<String>) throws -> Bool {
    var candidate = log
    guard refusalCount < Self.mostRefusals, candidate.replace(at: path, with: value) else {
      return false
    }
    let isAccepted = try stillFails(candidate.elements ?? [])
    if isAccepted { log = candidate } else { refusalCount += 1 }
    return isAccepted
  }
}

extension JSONValue {
  /// Its members, or its elements under their indices.
  fileprivate var children: [JSONMembers.Element] {
    members.map(Array.init) ?? (elements ?? []).enumerated().map { (String($0), $1) }
  }

  /// Roughly its length in bytes.
  fileprivate var size: Int {
    children.reduce(string?.utf8.count ?? 1) {
      $0 + (members == nil ? 0 : $1.key.utf8.count) + $1.value.size + 4
    }
  }

  fileprivate func without(_ keys: Set<String>) -> JSONValue {
    if keys.isEmpty { return self }
    let rest = children.filter { !keys.contains($0.key) }
    return members == nil
      ? .array(rest.map(\.value)) : .object(JSONMembers(rest.map { ($0.key, $0.value) }))
  }
}
