/// An app's state and properties, as the records of its log make them, with none of the app's code.
///
/// A step needs the state before it as well as the one after, and to copy a long array for each would take a time that
/// grows with the square of the log. So there are two trees, which take turns at being the newer. Each catches up with the
/// step that it missed before it takes its own.
package final class PatchedState {
  package typealias Parts = (state: Value, properties: Value)

  private static let rootLayout: Layout = TypeKind.array.makeLayout(named: Name("root"))
  private static let nothing: Layout = .of(Any?.self)

  package let types: DescribedTypes
  /// False until a record gives a whole state, and after `forget`.
  @exclusivity(unchecked) package private(set) var isKnown: Bool = false
  /// Each has the state and the properties as its two parts.
  @exclusivity(unchecked) private var newer: ValueNode
  @exclusivity(unchecked) private var older: ValueNode
  /// What `older` has missed. Each edit has so many of `missedPlaces`.
  @exclusivity(unchecked) private var missed: [(edit: ValueNode.Edit, placeCount: Int)] = []
  @exclusivity(unchecked) private var missedPlaces: PlainList<Int> = PlainList()
  @exclusivity(unchecked) private var patches: PatchReader = PatchReader()

  /// - Parameter types: Must have learnt each record's types before this is given that record.
  package init(knowing types: DescribedTypes) {
    let unknown = ValueNode(Self.nothing)
    let properties = ValueNode(
      types.properties, parts: ContiguousArray(types.properties.fields.map { _ in unknown }))
    self.types = types
    newer = ValueNode(Self.rootLayout, parts: [unknown, properties])
    older = newer
  }

  /// The latest state, which stays as it is while `arena` keeps it. One that was never known is nil.
  package func parts(keptIn arena: Arena) -> Parts {
    arena.keep(newer)
    return (newer.shown.field(0), newer.shown.field(1))
  }

  /// The latest state as a header or a state file has it.
  package var markedJSON: String { newer.parts[0].recorded.markedJSON(using: Arena()) }

  /// For a log that has lost some changes.
  package func forget() {
    isKnown = false
  }

  /// Takes the whole state that a header or a checkpoint has.
  package func set(from record: JSONNode) throws(Misfit) {
    var values = try DescribedValueReader(of: record, knowing: types)
    let state = try values.read(
      record.required(RecordKey.state.spelling).required(FormKey.fields), expecting: types.state)
    var properties = ContiguousArray<ValueNode>()
    for field in types.properties.fields {
      let all = try record.required(RecordKey.properties.spelling)
      guard all.kind == .object, let key = all.children.first(where: { $0.spells(field.name) })
      else {
        throw Misfit("the property '\(field.name.string)' is missing here", at: all)
      }
      properties.append(try values.read(key.value, expecting: field.layout))
    }
    try values.finish()
    restart(
      from: ValueNode(
        Self.rootLayout, parts: [state, ValueNode(types.properties, parts: properties)]))
    isKnown = true
  }

  /// Applies a record's patches, all or none, and adds what people are shown of them to `differ`.
  ///
  /// - Returns: How many of those changes are the state's. The properties' follow.
  @discardableResult
  package func apply(_ record: JSONNode, noting differ: Differ) throws -> Int {
    var values = try DescribedValueReader(of: record, knowing: types)
    catchUp()
    swap(&newer, &older)
    do {
      try apply(record[.changes], under: 0, with: &values, noting: differ)
      let stateCount = differ.changes.count
      try apply(record[.properties], under: 1, with: &values, noting: differ)
      try values.finish()
      return stateCount
    } catch {
      restart(from: older)
      throw error
    }
  }

  private func restart(from root: ValueNode) {
    (newer, older, missed) = (root, root, [])
    missedPlaces.truncate(to: 0)
  }

  private func catchUp() {
    var places = missedPlaces.elements
    for (edit, count) in missed {
      ValueNode.edit(&older, at: places.part(..<count), by: edit)
      places = places.part(count...)
    }
    missed.removeAll(keepingCapacity: true)
    missedPlaces.truncate(to: 0)
  }

  private func apply(
    _ patch: JSONNode?, under branch: Int, with values: inout DescribedValueReader,
    noting differ: Differ
  ) throws {
    guard let patch else { return }
    guard patch.kind == .array else { throw Misfit("expected an array of changes", at: patch) }
    for operation in patch.children {
      let (edit, old) = try patches.read(
        operation, under: branch, of: newer, with: &values, in: differ.arena)
      let places = patches.places.elements
      let oldError = patches.errorDepth.map {
        keptPart(at: places.part(..<$0.places), in: differ.arena)
      }
      ValueNode.edit(&newer, at: places, by: edit)
      missed.append((edit, places.count))
      for place in places { missedPlaces.append(place) }
      if let oldError, let depth = patches.errorDepth {
        let newError = keptPart(at: places.part(..<depth.places), in: differ.arena)
        differ.at(patches.steps.elements.part(..<depth.steps)) {
          differ.addChanges(from: oldError, to: newError)
        }
      } else if !patches.isInMark {
        try note(edit, of: old, by: operation, in: differ)
      }
    }
  }

  private func keptPart(at places: BorrowedArray<Int>, in arena: Arena) -> Value {
    let part = places.reduce(newer) { $0.parts[$1] }
    arena.keep(part)
    return part.shown
  }

  private func note(
    _ edit: ValueNode.Edit, of old: ValueNode?, by operation: JSONNode, in differ: Differ
  ) throws(Misfit) {
    let steps = patches.steps.elements
    if let old { differ.arena.keep(old) }
    switch edit {
    case .replace(_, let new):
      differ.arena.keep(new)
      // A log replaces a record whole where only its marks, or some of its fields, have come or gone.
      if let old { differ.at(steps) { differ.addChanges(from: old.shown, to: new.shown) } }
    case .insert(_, let new, _):
      differ.arena.keep(new)
      differ.at(steps) { differ.record(.add(new.shown)) }
    case .remove:
      if let old { differ.at(steps) { differ.record(.remove(old.shown)) } }
    case .move(let origin, _):
      let indices = try operation.shownIndices()
      differ.at(steps) {
        differ.record(.move(from: Position(indices.old, inPatch: origin), to: indices.new))
      }
    }
  }
}
