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
