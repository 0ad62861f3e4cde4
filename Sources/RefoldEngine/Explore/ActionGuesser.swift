/// The actions to try where no `sending` lists them.
final class ActionGuesser {
  /// An action with one of its values cut out.
  private struct Template: Hashable {
    let before: String
    let after: String
    let origin: ActionOrigin
  }

  private static let index: Layout = .of(Int.self)
  private static let mostRecordedPerName: Int = 8
  private static let mostTemplatesPerName: Int = 12
  /// Of a longer collection, the first few and the last are tried.
  private static let mostElements: Int = 6

  /// The logs' actions first, then every case with edge values.
  @exclusivity(unchecked) var constants: PlainList<ActionID> = PlainList()
  private let table: ActionTable
  /// By the type of the value that is cut out.
  private var templates: [ObjectIdentifier: [Template]] = [:]
  private var templateCounts: [Int: Int] = [:]
  private var recordedCounts: [Int: Int] = [:]
  /// The actions that hold one value, and their places by its type and fingerprint.
  private var filled: [BorrowedArray<ActionID>] = []
  @exclusivity(unchecked) private var filledPlaces: FingerprintTable<Int32> = FingerprintTable()
  @exclusivity(unchecked) private var found: PlainList<ActionID> = PlainList()
  private let storage: Arena = Arena()
  private let scratch: Arena = Arena()
  private let numbering: Numbering = Numbering()

  init(into table: ActionTable) {
    self.table = table
  }

  func add(recorded id: ActionID) {
    guard recordedCounts[table[id].name, default: 0] < Self.mostRecordedPerName, add(id) else {
      return
    }
    recordedCounts[table[id].name, default: 0] += 1
  }

  func addEdgeValues() {
    for json in ValueGuesser.edges.values(of: table.layout) {
      if let id = table.id(ofJSON: json, from: .invented) { add(id) }
    }
  }

  /// Actions that name what a state holds: its rows, and their ids, keys and indices. Valid until the next call.
  func actions(namingPartsOf state: Value) -> BorrowedArray<ActionID> {
    found.truncate(to: 0)
    guard !templates.isEmpty else { return found.elements }
    scratch.reset()
    let captured =
      state.layout.mayHoldReference ? try? scratch.capture(state, numbering: numbering) : state
    if let captured { collect(from: captured, depth: 0) }
    return found.elements
  }

  @discardableResult
  func add(_ id: ActionID) -> Bool {
    guard !constants.elements.contains(id) else { return false }
    constants.append(id)
    let json = Array(table.json(of: id).utf8)
    guard let document = try? JSONDocument(json, fileName: "") else { return true }
    let holes = withExtendedLifetime(document) { Self.holes(in: document.root, table.layout) }
    for hole in holes where templateCounts[table[id].name, default: 0] < Self.mostTemplatesPerName {
      let leavesGuess =
        holes.contains { !hole.range.overlaps($0.range) } && table[id].origin == .invented
      let template = Template(
        before: String(decoding: json[..<hole.range.lowerBound], as: UTF8.self),
        after: String(decoding: json[hole.range.upperBound...], as: UTF8.self),
        origin: leavesGuess ? .invented : .derived)
      guard templates[ObjectIdentifier(hole.type)]?.contains(template) != true else { continue }
      templates[ObjectIdentifier(hole.type), default: []].append(template)
      templateCounts[table[id].name, default: 0] += 1
    }
    return true
  }

  /// The places of an action's own values. A struct is one of them, and what is inside it is not.
  private static func holes(in node: JSONNode, _ layout: Layout, isInStruct: Bool = false) -> [(
    range: Range<Int>, type: Any.Type
  )] {
    let whole = [(range: node.offset..<node.offset + node.bytes.count, type: layout.type)]
    switch layout.kind {
    case .leaf:
      return whole
    case .optional:
      return node.kind == .null
        ? [] : layout.element.map { holes(in: node, $0, isInStruct: isInStruct) } ?? []
    case .enumeration:
      guard let key = node.soleKey,
        let payload = layout.cases.first(where: { key.spells($0.name.json) })?.payload
      else { return [] }
      return holes(in: key.value, payload, isInStruct: true)
    case .dynamic:
      let content = layout.likelyTypes.first {
        node.key(FormKey.type)?.value.spells($0.name.json) == true
      }
      return content.flatMap { content in
        node.key(FormKey.value).map { holes(in: $0.value, content) }
      }
        ?? []
    case .record where layout.isTuple || !isInStruct:
      return layout.fields.flatMap { field in
        node.key(field.name.json).map { holes(in: $0.value, field.layout, isInStruct: true) } ?? []
      }
    case .record:
      return whole
    default:
      guard let element = layout.recipe.content, layout.recipe.key == nil, node.kind == .array,
        node.span == 2
      else { return [] }
      return holes(in: node + 1, element, isInStruct: true)
    }
  }

  private func collect(from value: Value, depth: Int) {
    guard depth < 8, value.layout.mayHoldCollection else { return }
    guard value.kind.isCollection else {
      guard value.kind != .record else {
        for index in value.layout.fields.indices {
          collect(from: value.field(index), depth: depth + 1)
        }
        return
      }
      for child in value.children(in: scratch) { collect(from: child, depth: depth + 1) }
      return
    }
    let entries = value.entries(in: scratch)
    let isOrdered = value.layout.isIndexedByPosition || value.kind == .orderedDictionary
    let sorted = isOrdered ? nil : value.shownEntries(in: scratch)
    let count = entries.values.count
    for place in 0..<min(count, Self.mostElements) {
      let index = place == Self.mostElements - 1 ? count - 1 : place
      let (key, element) = sorted?[index] ?? (entries.keys[index], entries.values[index])
      if let id = isOrdered ? value.identity(ofElement: index, among: entries, in: scratch) : key {
        addActions(holding: id)
      }
      if value.layout.isIndexedByPosition {
        addActions(holding: scratch.make(Self.index) { $0.initialize(to: index) })
      }
      if value.kind == .array { addActions(holding: element) }
      collect(from: element, depth: depth + 2)
    }
  }

  private func addActions(holding value: Value) {
    guard !value.holdsReference else { return }
    var key = Fingerprint()
    key.add(word: UInt64(value.layout.number))
    try? key.add(value, using: scratch, numbering: numbering)
    if filledPlaces.insert(key, as: Int32(filled.count)) {
      let ids = actions(holding: value)
      filled.append(storage.list(count: ids.count) { ids[$0] })
    }
    for id in filled[Int(filledPlaces[key] ?? 0)] { found.append(id) }
  }

  private func actions(holding value: Value) -> [ActionID] {
    guard let templates = templates[ObjectIdentifier(value.layout.type)] else { return [] }
    let json = RecordedForm(
      of: Value(layout: .of(value.layout.type, for: .recordingAction), in: value.slot)
    ).json
    return templates.compactMap { table.id(ofJSON: $0.before + json + $0.after, from: $0.origin) }
  }
}
