/// An action as a report shows it.
package struct NamedAction {
  package let name: Name
  /// What the name leaves unsaid. Where a nested action has an id beside it, that is both.
  package var payload: Value?
  /// False where the name is a type's, and the payload is the whole action.
  package let isCase: Bool
  /// How many of the name's cases are inside the payload.
  package let innerCaseCount: Int

  package init(name: Name, payload: Value?, isCase: Bool, innerCaseCount: Int = 0) {
    self.name = name
    self.payload = payload
    self.isCase = isCase
    self.innerCaseCount = innerCaseCount
  }

  /// One with no payload.
  package init(_ name: Name) {
    self.init(name: name, payload: nil, isCase: true)
  }

  /// What stands for actions that are missing from a log.
  package static let gap: Name = Name("(gap)")
  /// What stands for a change that no action made.
  package static let noAction: Name = Name("(no action)")

  /// The payload of the last case that the name has.
  ///
  /// - Parameter visit: Is told each tuple on the way, and the place in it of the nested action.
  package func innermostPayload(in arena: Arena, visit: (Value, Int) -> Void = { _, _ in })
    -> Value?
  {
    var current = payload
    for _ in 0..<innerCaseCount {
      guard let outer = current else { break }
      let place = outer.layout.placeOfNestedAction
      if let place { visit(outer, place) }
      current = (place.map(outer.field) ?? outer).payload(in: arena)
    }
    return current
  }

  /// Whether a headline lists `arguments`, and does not just show the payload.
  package var hasArgumentList: Bool {
    guard let payload else { return false }
    switch payload.kind {
    case .record: return innerCaseCount > 0 || isSpread(payload)
    case .object: return true
    default: return false
    }
  }

  private func isSpread(_ payload: Value) -> Bool {
    payload.layout.isTuple || !isCase || payload.isBinding
  }

  /// The values in a headline: the ids on the way to the innermost case, then that case's own.
  package func arguments(in arena: Arena) -> [(label: Name?, value: Value)] {
    var arguments: [(label: Name?, value: Value)] = []
    guard
      let current = innermostPayload(in: arena, visit: { arguments += $0.arguments(without: $1) })
    else { return arguments }
    return arguments + (isSpread(current) ? current.arguments(without: nil) : [(nil, current)])
  }
}

extension Layout {
  /// In a case's tuple, the field that a nested action would be in.
  package var placeOfNestedAction: Int? {
    guard isTuple else { return nil }
    return fields.count == 1 ? 0 : indexOfField(named: "action") ?? fields.indices.last
  }
}

extension Value {
  /// Whether it is a key path with the value to set there.
  fileprivate var isBinding: Bool {
    layout.mayHoldReference && kind == .record
      && layout.fields.contains { $0.layout.type is AnyKeyPath.Type }
  }

  /// Closures say nothing, and a struct's nil fields are left out as in a call of its initializer.
  fileprivate func arguments(without skipped: Int?) -> [(label: Name?, value: Value)] {
    layout.fields.indices.compactMap { index in
      let part = field(index)
      let isSilent = part.kind == .opaque || (part.kind == .optional && part.wrapped == nil)
      guard index != skipped, layout.isTuple || !isSilent else { return nil }
      return (layout.fields[index].isLabelled ? layout.fields[index].name : nil, part)
    }
  }
}
