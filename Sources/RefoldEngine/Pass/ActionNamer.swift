/// Names actions without making strings, by remembering the cases that it has met.
struct ActionNamer {
  private struct Node {
    var name: Name
    var nested: Layout?
    /// Where the nodes of the nested action's cases start, once they have been made.
    var firstChild: Int?
  }

  private var types: [(layout: Layout, name: Name)] = []
  private var nodes: [Node] = []
  private var roots: [(layout: Layout, firstNode: Int)] = []

  mutating func name(_ action: Value, in arena: Arena) -> NamedAction {
    var action = action.kind == .dynamic ? action.opened(in: arena) : action
    guard action.kind == .enumeration else {
      let isEmpty =
        action.layout.fields.isEmpty && (action.kind == .record || action.kind == .object)
      return NamedAction(
        name: name(ofType: action.layout), payload: isEmpty ? nil : action, isCase: false)
    }
    var index = firstNode(for: action.layout) + action.tag
    while let nested = nodes[index].nested, let payload = action.payload(in: arena) {
      action = payload.layout == nested ? payload : payload.field(0)
      let first = nodes[index].firstChild ?? addNodes(for: nested, under: nodes[index].name)
      nodes[index].firstChild = first
      index = first + action.tag
    }
    return NamedAction(name: nodes[index].name, payload: action.payload(in: arena), isCase: true)
  }

  private mutating func firstNode(for layout: Layout) -> Int {
    for index in 0..<roots.count where roots[index].layout == layout {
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
      nodes.append(Node(name: name, nested: enumCase.nestedAction))
    }
    return first
  }

  /// A type's name is qualified in JSON; an action's is not.
  private mutating func name(ofType layout: Layout) -> Name {
    for known in types where known.layout == layout { return known.name }
    types.append((layout, Name(layout.name.string)))
    return types[types.count - 1].name
  }
}
