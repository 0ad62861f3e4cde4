/// A path into a state, as Swift would write it: `accounts[2].balance`.
package struct StatePath {
  enum Selector {
    /// A field, an enum case's payload, or `count`.
    case name(String)
    /// An array's index or a dictionary's key.
    case key(Operand)
    /// The array element with this id: `[id: "a"]`.
    case identity(Operand)
    /// `[*]`
    case every
  }

  struct Component {
    var selector: Selector
    /// Where it starts in the text, for messages.
    let offset: Int

    init(_ selector: Selector, at offset: Int) {
      self.selector = selector
      self.offset = offset
    }

    var name: String? { if case .name(let name) = selector { name } else { nil } }
    var isEvery: Bool { if case .every = selector { true } else { false } }
  }

  var components: [Component]
  package let text: String

  var droppingLast: StatePath { StatePath(components: components.dropLast(), text: text) }

  package var hasIndex: Bool {
    components.contains {
      if case .key(let key) = $0.selector { key.integer != nil } else { false }
    }
  }

  /// The layout of what the path leads to; `nil` where only a value can tell.
  func layout(in root: Layout, alsoOffering others: [String] = []) throws(ExpressionError)
    -> Layout?
  {
    var layout = root
    for (index, component) in components.enumerated() {
      layout = layout.unwrapped
      if layout.kind == .dynamic || layout.kind == .mirrored { return nil }
      guard let next = try component.layout(in: layout, alsoOffering: index == 0 ? others : nil)
      else { return nil }
      layout = next
    }
    return layout
  }

  func maskKeys() throws(ExpressionError) -> [String] {
    try components.map { component throws(ExpressionError) in
      if component.isEvery { return PathMask.everyElement }
      guard let name = component.name else {
        throw ExpressionError("only [*] can stand for an index or a key", at: component.offset)
      }
      return name
    }
  }
}

extension StatePath {
  package init(_ text: String) throws(ExpressionError) {
    self = try ExpressionError.locating(in: text) { () throws(ExpressionError) in
      try Parser.parse(text) { parser throws(ExpressionError) in try parser.path() }
    }
  }
}

extension StatePath.Component {
  /// - Parameter others: At the root, the names that are not fields; `nil` below it.
  fileprivate func layout(in layout: Layout, alsoOffering others: [String]?) throws(ExpressionError)
    -> Layout?
  {
    switch (selector, layout.kind) {
    case (.name(let name), _):
      if let index = layout.indexOfField(named: name) { return layout.fields[index].layout }
      if let enumCase = layout.cases.first(where: { $0.name.string == name }) {
        return enumCase.payload ?? .of(Void.self)
      }
      if name == "count", layout.isCountable { return .of(Int.self) }
      // Unless it looks like a slip, the name may be a subclass's field.
      if layout.kind == .object, others == nil, layout.partNames.nearest(to: name) == nil {
        return nil
      }
      throw noPart(named: name, in: layout, alsoOffering: others ?? [])
    case (.every, .array), (.every, .set), (.every, .dictionary):
      return layout.element
    case (.identity(let id), .array):
      let stored = layout.element?.fields.first { $0.name.string == "id" }
      if let objection = OperandType(stored?.layout).objection(toEqualing: id.type) {
        throw ExpressionError(objection, at: offset)
      }
      return layout.element
    case (.key(let key), .array):
      guard key.integer != nil else {
        throw ExpressionError("an index is a whole number; for an id, write [id: …]", at: offset)
      }
      return layout.element
    case (.key(let key), .dictionary):
      if let objection = OperandType(layout.key).objection(toEqualing: key.type) {
        throw ExpressionError(objection, at: offset)
      }
      return layout.element
    default:
      throw notSubscriptable(layout)
    }
  }

  func noPart(named name: String, in layout: Layout, alsoOffering others: [String] = [])
    -> ExpressionError
  {
    let names = layout.partNames + others
    let hint =
      names.nearest(to: name) == nil && !layout.fields.isEmpty
      ? " (a computed one needs .property)" : ""
    let suggestion = names.suggestion(for: name) + hint
    return ExpressionError("\(layout.name.string) has no '\(name)'" + suggestion, at: offset)
  }

  func notSubscriptable(_ layout: Layout) -> ExpressionError {
    ExpressionError("\(layout.name.string) takes no such subscript", at: offset)
  }
}

extension Layout {
  /// The layout inside any optionals.
  var unwrapped: Layout { kind == .optional ? element?.unwrapped ?? self : self }

  var isCountable: Bool { [.array, .set, .dictionary, .leaf(.string)].contains(kind) }

  fileprivate var partNames: [String] {
    fields.map(\.name.string) + cases.map(\.name.string) + (isCountable ? ["count"] : [])
  }
}
