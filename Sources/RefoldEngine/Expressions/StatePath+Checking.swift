extension StatePath {
  package init(parsing text: String) throws(ExpressionError) {
    self = try ExpressionError.locating(in: text) { () throws(ExpressionError) in
      try Parser.parse(text) { parser throws(ExpressionError) in try parser.path() }
    }
  }

  /// The layout of what the path leads to; `nil` where only a value can tell.
  ///
  /// - Parameters:
  ///   - start: The component that applies to `root`.
  ///   - others: The names at the root that are not fields, for suggestions.
  func layout(in root: Layout, from start: Int = 0, alsoOffering others: [String] = [])
    throws(ExpressionError)
    -> Layout?
  {
    var layout = root
    for index in components.indices.dropFirst(start) {
      layout = layout.unwrapped
      guard layout.kind != .dynamic, layout.kind != .mirrored, !layout.isImprovised,
        let next = try self.layout(ofComponent: index, in: layout, alsoOffering: others)
      else { return nil }
      layout = next
    }
    return layout
  }

  /// Checks the path against the types that a captured value has been found to hold.
  func confirm(in root: Value, using arena: Arena) throws(ExpressionError) {
    var value = root
    for index in components.indices {
      _ = try layout(in: value.layout, from: index)
      while value.kind == .optional, let wrapped = value.wrapped { value = wrapped }
      let part =
        components[index] == .every && value.kind.isCollection
        ? value.elements(in: arena).first
        : components[index].name.flatMap(value.layout.indexOfField).map(value.field)
      guard let part else { return }
      value = part
    }
  }

  func endsInCount(in root: Layout) -> Bool {
    guard components.last?.name == "count",
      let owner = try? StatePath(components.dropLast()).layout(in: root)
    else { return false }
    return owner.unwrapped.isCountable && owner.unwrapped.indexOfField(named: "count") == nil
  }

  /// The error for an id in an array whose elements have none.
  func lackOfIdentity(atComponent index: Int, in layout: Layout?) -> ExpressionError {
    let name = layout?.name.string ?? "Element"
    return ExpressionError(
      "\(name) has no id; use an index, or name its id with .identifying(\\\(name).key)",
      at: offset(ofComponent: index))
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
      if name == "rawValue", layout.mayBeRawValue { return layout }
      // A log describes a subclass only once it has met one.
      if layout.kind == .object, index > 0,
        layout.isDescribed
          ? layout.partNames.nearest(to: name) == nil : someSubclassHasField(named: name)
      {
        return nil
      }
      throw misfit(ofComponent: index, in: layout, alsoOffering: others)
    case (.every, let kind) where kind.isCollection:
      break
    case (.identity(let id), .array), (.identity(let id), .orderedDictionary):
      guard layout.kind == .orderedDictionary || layout.mayHaveIdentities else {
        throw lackOfIdentity(atComponent: index, in: layout.element)
      }
      try require(id, toBe: layout.identityLayout)
    case (.key, _) where layout.isIndexedByPosition || layout.isCollectionByConformance:
      guard components[index].index == nil else { break }
      throw ExpressionError(
        "an index is a whole number; for an id, write [id: …]", at: offset(ofComponent: index))
    case (.key(let key), let kind) where kind.hasKeys:
      try require(key, toBe: layout.key)
    case (.key(let member), .set):
      try require(member, toBe: layout.element)
    case (.identity, _) where layout.isCollectionByConformance:
      return nil
    default:
      throw misfit(ofComponent: index, in: layout)
    }
    return layout.element
  }
}

extension Layout {
  var isCountable: Bool { kind.isCollection || isCollectionByConformance }

  /// A wrapper of a raw value reads as that value, so `.rawValue` after it changes nothing.
  var mayBeRawValue: Bool { if case .leaf = kind { true } else { kind.isCollection } }

  var partNames: [String] {
    fields.map(\.name.string) + cases.map(\.name.string) + (isCountable ? ["count"] : [])
  }
}
