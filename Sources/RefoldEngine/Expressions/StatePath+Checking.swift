extension StatePath {
  package init(parsing text: String) throws(ExpressionError) {
    self = try ExpressionError.locating(in: text) { () throws(ExpressionError) in
      try Parser.parse(text) { parser throws(ExpressionError) in try parser.path() }
    }
  }

  /// The layout of what the path leads to; `nil` where only a value can tell.
  ///
  /// - Parameter others: The names at the root that are not fields, for suggestions.
  func layout(in root: Layout, alsoOffering others: [String] = []) throws(ExpressionError)
    -> Layout?
  {
    var layout = root
    for index in components.indices {
      layout = layout.unwrapped
      if layout.kind == .dynamic || layout.kind == .mirrored { return nil }
      guard let next = try self.layout(ofComponent: index, in: layout, alsoOffering: others) else {
        return nil
      }
      layout = next
    }
    return layout
  }

  /// The error for a component that does not fit the value before it.
  func misfit(ofComponent index: Int, in layout: Layout, alsoOffering others: [String] = [])
    -> ExpressionError
  {
    guard let name = components[index].name else {
      return ExpressionError(
        "\(layout.name.string) takes no such subscript", at: offset(ofComponent: index))
    }
    let names = layout.partNames + (index == 0 ? others : [])
    let mayBeComputed = names.nearest(to: name) == nil && !layout.fields.isEmpty
    let advice =
      names.suggestion(for: name) + (mayBeComputed ? " (a computed one needs .property)" : "")
    return ExpressionError(
      "\(layout.name.string) has no '\(name)'" + advice, at: offset(ofComponent: index))
  }

  private func layout(ofComponent index: Int, in layout: Layout, alsoOffering others: [String])
    throws(ExpressionError) -> Layout?
  {
    func require(_ literal: Literal, toBe type: Layout?) throws(ExpressionError) {
      if case .spelled = literal { return }
      guard let objection = OperandType(type).objection(toEqualing: Operand(literal).type) else {
        return
      }
      throw ExpressionError(objection, at: offset(ofComponent: index))
    }
    switch (components[index], layout.kind) {
    case (.name(let name), _):
      if let field = layout.indexOfField(named: name) { return layout.fields[field].layout }
      if let enumCase = layout.cases.first(where: { $0.name.string == name }) {
        return enumCase.payload ?? .of(Void.self)
      }
      if name == "count", layout.isCountable { return .of(Int.self) }
      // Unless it looks like a slip, the name may be a subclass's field.
      if layout.kind == .object, index > 0, layout.partNames.nearest(to: name) == nil { return nil }
      throw misfit(ofComponent: index, in: layout, alsoOffering: others)
    case (.every, .array), (.every, .set), (.every, .dictionary):
      break
    case (.identity(let id), .array):
      try require(id, toBe: layout.element?.fields.first { $0.name.string == "id" }?.layout)
    case (.key, .array):
      guard components[index].index == nil else { break }
      throw ExpressionError(
        "an index is a whole number; for an id, write [id: …]", at: offset(ofComponent: index))
    case (.key(let key), .dictionary):
      try require(key, toBe: layout.key)
    default:
      throw misfit(ofComponent: index, in: layout)
    }
    return layout.element
  }
}

extension Layout {
  var isCountable: Bool { [.array, .set, .dictionary, .leaf(.string)].contains(kind) }

  fileprivate var partNames: [String] {
    fields.map(\.name.string) + cases.map(\.name.string) + (isCountable ? ["count"] : [])
  }
}
