extension Layout {
  /// Some layouts and those of their parts, at any depth, each once.
  package static func all(in roots: [Layout]) -> [Layout] {
    var seen: [Int: Layout] = [:]
    var pending = roots
    while let layout = pending.popLast() {
      guard seen.updateValue(layout, forKey: layout.number) == nil else { continue }
      pending += layout.fields.map(\.layout) + layout.cases.compactMap(\.payload)
      pending += [layout.element, layout.key].compactMap { $0 }
    }
    return Array(seen.values)
  }

  /// False proves that no value of the type has a part at a generalized path.
  package func mayHave(_ path: StatePath) -> Bool {
    guard let first = path.components.first else { return true }
    let layout = unwrapped.substitute ?? unwrapped
    let part =
      first == .every
      ? (layout.kind.isCollection ? layout.element : nil)
      : layout.fields.first { $0.name.string == first.name }?.layout
        ?? layout.cases.first { $0.name.string == first.name }?.payload
    return part?.mayHave(path.droppingFirst())
      ?? (layout.kind == .dynamic || layout.kind == .mirrored)
  }

  /// Whether a copy can be compared, spelled and destroyed on any thread, at any time. It can if it
  /// shares nothing, and none of that runs the app's code.
  package var isInert: Bool {
    guard !mayHoldReference, isAlwaysCopyable else { return false }
    return Self.all(in: [self]).allSatisfy { layout in
      if case .conformance = layout.details.contents { return false }
      switch layout.details.identity {
      case .conformance, .keyPath: return false
      case .field, nil: return layout.details.idKeyPathOffset == nil
      }
    }
  }
}
