/// Names actions without making strings, by remembering the cases that it has met.
struct ActionNamer {
  private struct Node {
    var name: Name
    var nested: Layout?
    /// The field that holds it, if the payload is a tuple.
    var place: Int?
    /// Where the nodes of the nested action's cases start, once they have been made.
    var firstChild: Int?
  }

  private var types: [(layout: Layout, name: Name)] = []
  private var nodes: [Node] = []
  private var roots: [(layout: Layout, firstNode: Int)] = []

  mutating func name(_ action: Value, in arena: Arena) -> NamedAction {
    let declared = action.layout
    var action = if case .dynamic = action.kind { action.opened(in: arena) } else { action }
    guard case .enumeration = action.kind else {
      let isEmpty =
        action.layout.fields.isEmpty && (action.kind == .record || action.kind == .object)
      return NamedAction(
        name: name(ofType: action.layout, declaredAs: declared), payload: isEmpty ? nil : action,
        isCase: false)
    }
    var index = firstNode(for: action.layout) + action.tag
    // Once there is an id beside the nested action, the payload must keep both.
    var shownPayload: Value?
    var innerCaseCount = 0
    while let nested = nodes[index].nested, let payload = action.payload(in: arena) {
      // A log may have a marker in the place of either.
      guard payload.layout == action.layout.cases[action.tag].payload,
        (nodes[index].place.map(payload.field) ?? payload).layout == nested
      else { break }
      if shownPayload == nil, payload.layout.fields.count > 1 { shownPayload = payload }
      if shownPayload != nil { innerCaseCount += 1 }
      action = nodes[index].place.map(payload.field) ?? payload
      let first = nodes[index].firstChild ?? addNodes(for: nested, under: nodes[index].name)
      nodes[index].firstChild = first
      index = first + action.tag
    }
    return NamedAction(
      name: nodes[index].name, payload: shownPayload ?? action.payload(in: arena), isCase: true,
      innerCaseCount: innerCaseCount)
  }

  private mutating func firstNode(for layout: Layout) -> Int {
    for index in 0..<roots.count where roots[index].layout.number == layout.number {
      return roots[index].firstNode
    }
    let first = addNodes(for: layout, under: nil)
    roots.append((layout, first))
    return first
  }

  private mutating func addNodes(for layout: Layout, under parent: Name?) -> Int {
    let first = nodes.count
    for enumCase in layout.cases {
      let name = parent.map { Name("\($0.string).\(enumCase.name.string)") } ?? enumCase.name
      nodes.append(
        Node(
          name: name, nested: layout.nestedAction(in: enumCase),
          place: enumCase.payload?.placeOfNestedAction))
    }
    return first
  }

  /// A type's name is qualified in JSON; an action's is not.
  private mutating func name(ofType layout: Layout, declaredAs declared: Layout) -> Name {
    for known in types where known.layout == layout { return known.name }
    var name = layout.name.string
    if declared.kind == .dynamic {
      // A log does not list the types that it has yet to meet, so any of them may have a namesake.
      name =
        layout.isDescribed
        ? withoutModules(layout.name.json.string)
        : Conformer.all(of: declared.type)?.first { $0.type == layout.type }?.name ?? name
    }
    types.append((layout, Name(name)))
    return types[types.count - 1].name
  }
}

extension Layout {
  /// The enum of actions that one of this enum's cases passes on, if there is one.
  ///
  /// Its type's name ends in `Action`, or it is a generic argument of such a type, or it is declared in
  /// one under its case's own name, as in `case delegate(Delegate)`.
  func nestedAction(in enumCase: Case) -> Layout? {
    guard let payload = enumCase.payload else { return nil }
    let inner = payload.placeOfNestedAction.map { payload.fields[$0].layout } ?? payload
    guard inner.kind == .enumeration else { return nil }
    let (outerName, innerName) = (name.json.string, inner.name.json.string)
    let isLabelledAction = payload.indexOfField(named: "action") != nil
    let isLastArgument =
      isNamedAsAction && outerName.hasSuffix(innerName + ">")
      && (isLabelledAction || payload.fields.count < 2)
    let isNamesake =
      innerName.hasPrefix(outerName + ".") && inner.name.string.isSpelling(of: enumCase.name.string)
    return inner.isNamedAsAction || isLastArgument || isNamesake ? inner : nil
  }

  private var isNamedAsAction: Bool { name.string.prefix { $0 != "<" }.hasSuffix("Action") }
}
