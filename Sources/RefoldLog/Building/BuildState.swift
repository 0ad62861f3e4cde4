/// What one thread keeps while it rebuilds values from their layouts.
final class BuildState {
  /// The names under which a layout's parts are written.
  struct Names {
    /// Of its fields or cases, or of an existential's conforming types.
    let own: Unretained<NameSet>
    /// An enum's raw values, case by case, which are what `Codable` writes.
    var rawValues: Unretained<NameSet>?
  }

  /// The keys of a payload that is one unlabelled value.
  let soleKey: NameSet = NameSet(["_0"], of: Never.self)
  /// `nil` until a part that may be an obstacle is met.
  @exclusivity(unchecked) var context: BuildContext?
  /// `nil` until the value that is being built turns out to share an object.
  @exclusivity(unchecked) var objects: SharedObjects?
  /// The errors that were replaced by stand-ins, and why.
  @exclusivity(unchecked) var standIns: [(node: JSONNode, type: String, cause: String)] = []
  @exclusivity(unchecked) var depth: Int = 0
  /// For each existential, by its layout's number, the types that its `Names` stand for.
  private(set) var conformers: [Int: [Any.Type]] = [:]
  var typesByName: [String: [Any.Type]] = [:]

  @exclusivity(unchecked) private var names: PlainList<Names?> = PlainList()
  private var owned: [NameSet] = []

  func names(of layout: Layout) -> Names {
    let number = layout.number
    if number < names.count, let known = names[number] { return known }
    return addNames(of: layout)
  }

  private func addNames(of layout: Layout) -> Names {
    func own(_ list: [String], caseNames: [String]? = nil) -> Unretained<NameSet> {
      owned.append(NameSet(list, of: layout.type, caseNames: caseNames))
      return Unretained(owned[owned.count - 1])
    }
    var found: Names
    switch layout.kind {
    case .enumeration:
      let cases = layout.cases.map(\.name.string)
      found = Names(own: own(cases, caseNames: cases))
      let raw = enumCases(of: layout.type)?.compactMap {
        ($0.value as? any RawRepresentable)?.rawValue
      }
      if let raw, raw.count == cases.count {
        found.rawValues = own(raw.map { "\($0)" }, caseNames: cases)
      }
    case .dynamic:
      let all = Conformer.all(of: layout.type) ?? []
      found = Names(own: own(all.map(\.name), caseNames: all.map(\.name)))
      conformers[layout.number] = all.map(\.type)
    default:
      found = Names(
        own: own(layout.fields.map { $0.isLabelled ? $0.name.string : "_" + $0.name.string }))
    }
    while names.count <= layout.number { names.append(nil) }
    names[layout.number] = found
    return found
  }
}
