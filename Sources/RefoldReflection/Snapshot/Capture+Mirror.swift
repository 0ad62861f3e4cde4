/// Capturing the types that only `Mirror` can read.
extension Capture {
  mutating func visitMirror(of value: Value, depth: WalkDepth) -> Value {
    let subject = value.loaded
    let type = value.layout.type
    let exclusions = value.layout.exclusions
    if let content = standIn(for: subject) {
      let captured = visitChild(content, without: exclusions, depth: depth)
      return node(Self.shape(of: type, .record, labels: ["value"]), [captured])
    }
    let mirror = Mirror(reflecting: subject)
    let children = mirror.childrenWithInherited
    switch mirror.displayStyle {
    case .collection, .set:
      let each = exclusions?.inEveryElement
      let elements = children.map { visitChild($0.value, without: each, depth: depth) }
      return node(Self.shape(of: type, mirror.displayStyle == .set ? .set : .array), elements)
    case .dictionary:
      let pairs = children.map { Array(Mirror(reflecting: $0.value).children) }
      guard pairs.allSatisfy({ $0.count == 2 }) else { break }
      let each = exclusions?.inEveryElement
      let keys = pairs.map { visitChild($0[0].value, without: exclusions?.inKeys, depth: depth) }
      let values = pairs.map { visitChild($0[1].value, without: each, depth: depth) }
      return node(Self.shape(of: type, .dictionary), keys + values)
    default:
      break
    }
    var labels: [String] = []
    var parts: [Value] = []
    for child in children {
      guard let name = LayoutBuilder.shownName(ofStored: child.label ?? ""),
        exclusions?[name]?.isLeftOut != true
      else { continue }
      labels.append(child.label ?? "")
      parts.append(visitChild(child.value, without: exclusions?[name], depth: depth))
    }
    guard value.layout.metadata.kind == .enumeration, let cases = value.layout.metadata.enumCases
    else { return node(Self.shape(of: type, .record, labels: labels), parts) }
    // The case is shown even where a custom mirror leaves it out.
    let name = cases[value.tag].name
    if !parts.isEmpty, labels != [name] {
      parts = [node(Self.shape(of: Void.self, .record, labels: labels), parts)]
    }
    return node(Self.shape(of: type, .enumeration, labels: [name]), parts)
  }

  private mutating func visitChild(_ child: Any, without exclusions: Exclusions?, depth: WalkDepth)
    -> Value
  {
    visit(scratch.store(child, without: exclusions), after: nil, depth: depth)
  }
}

extension Mirror {
  /// The children, those of superclasses first.
  var childrenWithInherited: [Child] {
    (superclassMirror?.childrenWithInherited ?? []) + children
  }

  /// One of `childrenWithInherited`, without loading the others.
  func valueWithInherited(at index: Int) -> Any {
    let inherited = superclassMirror?.countWithInherited ?? 0
    if index < inherited, let superclassMirror {
      return superclassMirror.valueWithInherited(at: index)
    }
    return children[children.index(children.startIndex, offsetBy: index - inherited)].value
  }

  private var countWithInherited: Int {
    (superclassMirror?.countWithInherited ?? 0) + children.count
  }
}
