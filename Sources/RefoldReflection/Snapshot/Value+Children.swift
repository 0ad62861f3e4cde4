extension Value {
  /// The values directly inside one. A dictionary's keys come first, and then as many values.
  package struct Children: RandomAccessCollection {
    private enum Source {
      case fields(of: Value)
      case sole(Value?)
      case entries(keys: Elements?, values: Elements)
    }

    private let source: Source
    package let endIndex: Int

    init(of value: Value, in arena: Arena) {
      source =
        switch value.kind {
        case .leaf, .reference, .opaque, .mirrored, .unreadable: .sole(nil)
        case .record, .object: .fields(of: value)
        case .optional: .sole(value.wrapped)
        case .dynamic: .sole(value.opened(in: arena))
        case .enumeration: .sole(value.payload(in: arena))
        case .array, .set: .entries(keys: nil, values: value.elements(in: arena))
        case .dictionary, .orderedDictionary: Self.source(of: value.entries(in: arena))
        }
      endIndex =
        switch source {
        case .fields: value.layout.fields.count
        case .sole(let child): child == nil ? 0 : 1
        case .entries(let keys, let values): (keys?.count ?? 0) + values.count
        }
    }

    private static func source(of entries: (keys: Elements, values: Elements)) -> Source {
      .entries(keys: entries.keys, values: entries.values)
    }

    package var startIndex: Int { 0 }

    package subscript(index: Int) -> Value {
      switch source {
      case .fields(let owner): return owner.field(index)
      case .sole(let child?) where index == 0: return child
      case .sole: preconditionFailure("there is no child \(index)")
      case .entries(let keys?, let values):
        return index < keys.count ? keys[index] : values[index - keys.count]
      case .entries(nil, let values): return values[index]
      }
    }

    /// How many of a collection's entries, at its start and at its end, are proved the same by their bytes.
    package func untouchedEnds(in other: Children) -> (start: Int, end: Int) {
      guard case .entries(let keys, let values) = source,
        case .entries(let otherKeys, let otherValues) = other.source
      else { return (0, 0) }
      return Elements.untouchedEnds(
        of: (keys ?? values, values), in: (otherKeys ?? otherValues, otherValues))
    }
  }
}
