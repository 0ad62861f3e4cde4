/// The names that an enum, or an enum of coding keys, goes by in JSON.
final class NameSet {
  private static let mostRemembered: Int = 1000
  private static var hintCount: Int { 256 }

  let type: Any.Type
  /// Coding keys and raw strings where there are any, else the names of the cases.
  let names: [String]
  let caseNames: Set<String>
  /// For an enum of raw strings, its values.
  let rawValued: [Any]?
  /// False for a type that is not an enum, whose names cannot be listed.
  let isEnum: Bool
  /// Whether these are the keys of a payload that is one unlabelled value.
  let isSoleUnlabelled: Bool

  /// The names end to end, and a view of each.
  private let text: ByteBuffer = ByteBuffer()
  private let spellings: PlainList<Bytes>
  /// For each `hint`, the place of the first name that has it.
  private let likelyPlaces: PlainList<Int32>
  @exclusivity(unchecked) private var listedEnum: Any.Type?
  private var looseMatches: [String: Int?] = [:]

  convenience init(of type: Any.Type) {
    let cases = enumCases(of: type)
    let rawValues = cases?.compactMap { ($0.value as? any RawRepresentable)?.rawValue as? String }
    let isRaw = rawValues?.isEmpty == false && rawValues?.count == cases?.count
    let keys = cases?.map { ($0.value as? any CodingKey)?.stringValue ?? $0.name }
    self.init(
      (isRaw && !(type is any CodingKey.Type) ? rawValues : keys) ?? [], of: type,
      caseNames: cases?.map(\.name), rawValued: isRaw ? cases?.compactMap(\.value) : nil)
  }

  /// - Parameter caseNames: `nil` unless the type is an enum.
  init(_ names: [String], of type: Any.Type, caseNames: [String]? = nil, rawValued: [Any]? = nil) {
    self.type = type
    self.names = names
    self.caseNames = Set(caseNames ?? [])
    self.rawValued = rawValued
    isEnum = caseNames != nil
    isSoleUnlabelled = names == ["_0"]
    text.append(verbatim: names.joined())
    var spellings = PlainList<Bytes>()
    var rest = text.bytes
    for name in names {
      spellings.append(rest.part(..<name.utf8.count))
      rest = rest.part(name.utf8.count...)
    }
    var likelyPlaces = PlainList<Int32>(capacity: Self.hintCount)
    for _ in 0..<Self.hintCount { likelyPlaces.append(0) }
    for place in names.indices.reversed() {
      likelyPlaces[Self.hint(for: spellings[place])] = Int32(place)
    }
    self.spellings = spellings
    self.likelyPlaces = likelyPlaces
  }

  /// Whether these coding keys are the ones that Swift synthesizes for the enum `subject`.
  func listsCases(of subject: NameSet) -> Bool {
    if listedEnum == nil, !caseNames.isEmpty, caseNames.isSubset(of: subject.caseNames) {
      listedEnum = subject.type
    }
    return listedEnum == subject.type
  }

  func spelling(at index: Int) -> Bytes { spellings[index] }

  /// The place of the name that `node` spells exactly.
  @inline(__always)
  func index(of node: JSONNode) -> Int? {
    guard !node.hasEscapes else { return spellings.elements.firstIndex { node.spells($0) } }
    let content = node.content
    let likely = Int(likelyPlaces[Self.hint(for: content)])
    if likely < spellings.count, content.equals(spellings[likely]) { return likely }
    return spellings.elements.memory.firstIndex { content.equals($0) }
  }

  /// A hash that takes no loop.
  private static func hint(for name: Bytes) -> Int {
    guard let first = name.memory.first, let last = name.memory.last else { return 0 }
    return (name.count &* 31 &+ Int(first) &* 7 &+ Int(last)) & (hintCount &- 1)
  }

  /// As `index(of:)`, allowing for renamed cases and for `UPDATE_AMOUNT` or `update_amount`.
  func index(ofSomethingLike node: JSONNode, renames: [String: String]) -> Int? {
    if let index = index(of: node) { return index }
    let written = node.string
    if let known = looseMatches[written] { return known }
    func places(of name: String) -> [Int] {
      names.firstIndex(of: name).map { [$0] }
        ?? names.indices.filter { names[$0].isSpelling(of: name) }
    }
    var matches = renames[written].map(places) ?? places(of: written)
    if matches.isEmpty {
      matches = renames.filter { $0.key.isSpelling(of: written) }.values.flatMap(
        places)
    }
    let match = matches.count == 1 ? matches[0] : nil
    if looseMatches.count < Self.mostRemembered { looseMatches.updateValue(match, forKey: written) }
    return match
  }
}

/// The names that an enum's cases go by in JSON.
package func namesInLogs(of type: Any.Type) -> [String] { NameSet(of: type).names }
