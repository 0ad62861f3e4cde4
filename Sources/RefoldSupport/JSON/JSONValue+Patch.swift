extension JSONValue {
  /// Applies one operation of the kinds that Refold writes; false if it does not fit.
  package mutating func apply(_ operation: JSONValue) -> Bool {
    guard let path = Self.tokens(of: operation["path"]) else { return false }
    switch (operation["op"]?.string, operation["value"]) {
    case ("add", let value?): return insert(value, at: path)
    case ("remove", _): return remove(at: path) != nil
    case ("replace", let value?): return replace(at: path, with: value)
    case ("splice", .string(let value)?):
      guard let start = operation["at"]?.integer, let old = operation["old"]?.string,
        let text = self.value(at: path)?.string?.splicing(value, inPlaceOf: old, at: start)
      else { return false }
      return replace(at: path, with: .string(text))
    case ("move", _):
      guard let from = Self.tokens(of: operation["from"]), let moved = remove(at: from) else {
        return false
      }
      return insert(moved, at: path)
    default: return false
    }
  }

  private func value(at path: ArraySlice<String>) -> JSONValue? {
    path.reduce(Optional(self)) { owner, token in
      owner?[token] ?? Int(token).flatMap { $0 < 0 ? nil : owner?.elements?.dropFirst($0).first }
    }
  }

  private static func tokens(of pointer: JSONValue?) -> ArraySlice<String>? {
    pointer?.string?.borrowingBytes { JSONPointer($0).map(JSONPointer.text)[...] }
  }

  /// Returns false if there is no value there. A member keeps its place.
  package mutating func replace(at path: ArraySlice<String>, with value: JSONValue) -> Bool {
    insert(value, at: path, replacing: true)
  }

  /// Sets a member, or puts an element at an index. Returns false if there is no such place.
  private mutating func insert(
    _ value: JSONValue, at path: ArraySlice<String>, replacing: Bool = false
  ) -> Bool {
    guard !path.isEmpty else {
      self = value
      return true
    }
    return editParent(of: path) { members, key in
      if !replacing || members[key] != nil { members[key] = value }
      return members[key]
    } elements: { elements, index in
      let end = replacing ? index + 1 : index
      guard end <= elements.count else { return nil }
      elements.replaceSubrange(index..<end, with: [value])
      return value
    } != nil
  }

  private mutating func remove(at path: ArraySlice<String>) -> JSONValue? {
    guard !path.isEmpty else { return self }
    return editParent(of: path) { members, key in
      members[key].take()
    } elements: { elements, index in
      index < elements.count ? elements.remove(at: index) : nil
    }
  }

  /// Each container is taken out of `self` while it is edited, so that it is not copied.
  private mutating func editParent(
    of path: ArraySlice<String>,
    members editMembers: (inout JSONMembers, String) -> JSONValue?,
    elements editElements: (inout [JSONValue], Int) -> JSONValue?
  ) -> JSONValue? {
    if Stack.isLow {
      return Stack.onFresh { editParent(of: path, members: editMembers, elements: editElements) }
    }
    guard let token = path.first else { return nil }
    let rest = path.dropFirst()
    switch self {
    case .object(var members):
      self = .null
      defer { self = .object(members) }
      if rest.isEmpty { return editMembers(&members, token) }
      return members[token]?.editParent(of: rest, members: editMembers, elements: editElements)
    case .array(var elements):
      self = .null
      defer { self = .array(elements) }
      guard let index = Int(token), (0...elements.count).contains(index) else { return nil }
      if rest.isEmpty { return editElements(&elements, index) }
      guard index < elements.count else { return nil }
      return elements[index].editParent(of: rest, members: editMembers, elements: editElements)
    default:
      return nil
    }
  }
}
