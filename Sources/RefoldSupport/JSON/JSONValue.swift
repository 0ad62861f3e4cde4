/// JSON as a tree, with numbers kept as their text.
package enum JSONValue: Equatable, Sendable, CustomStringConvertible {
  case null
  case bool(Bool)
  case number(String)
  case string(String)
  case array([JSONValue])
  case object(JSONMembers)

  package init(_ node: JSONNode) {
    if Stack.isLow {
      self = Stack.onFresh { JSONValue(node) }
      return
    }
    switch node.kind {
    case .null: self = .null
    case .true, .false: self = .bool(node.kind == .true)
    case .number: self = .number(node.bytes.string)
    case .string, .key: self = .string(node.string)
    case .array: self = .array(node.children.map(JSONValue.init))
    case .object:
      self = .object(JSONMembers(node.children.map { ($0.string, JSONValue($0.value)) }))
    }
  }

  /// Reads one value, nested to any depth.
  package init(parsing text: String) throws(Tokenizer.Failure) {
    self = try JSONTape.reading(text.utf8, JSONValue.init)
  }

  package subscript(key: String) -> JSONValue? { members?[key] }

  package var members: JSONMembers? { if case .object(let members) = self { members } else { nil } }
  package var elements: [JSONValue]? {
    if case .array(let elements) = self { elements } else { nil }
  }
  package var string: String? { if case .string(let string) = self { string } else { nil } }
  package var numberText: String? { if case .number(let text) = self { text } else { nil } }
  package var integer: Int? { numberText.flatMap { Int($0) } }

  /// Numbers are equal by value, and strings by their bytes.
  package static func == (lhs: JSONValue, rhs: JSONValue) -> Bool {
    if Stack.isLow { return Stack.onFresh { lhs == rhs } }
    return switch (lhs, rhs) {
    case (.null, .null): true
    case (.bool(let a), .bool(let b)): a == b
    case (.number(let a), .number(let b)):
      a == b || NumberText.reading(a) { $0.canonical } == NumberText.reading(b) { $0.canonical }
    case (.string(let a), .string(let b)): a.utf8.elementsEqual(b.utf8)
    case (.array(let a), .array(let b)): a == b
    case (.object(let a), .object(let b)): a == b
    default: false
    }
  }

  /// The value on one line.
  package var description: String { JSONWriter.string { $0.write(self) } }

  /// The value with the members of every object in it sorted by their keys.
  package var sorted: JSONValue {
    if Stack.isLow { return Stack.onFresh { self.sorted } }
    if let elements { return .array(elements.map(\.sorted)) }
    guard let members else { return self }
    return .object(
      JSONMembers(members.sorted { $0.key < $1.key }.map { ($0.key, $0.value.sorted) }))
  }

  /// - Parameter replacement: Gets each string with the keys around it, and each key with `nil`. It returns `nil` to keep one.
  package func replacingTexts(
    under keys: [String] = [], by replacement: (String, _ keys: [String]?) -> String?
  ) -> JSONValue {
    if Stack.isLow { return Stack.onFresh { replacingTexts(under: keys, by: replacement) } }
    switch self {
    case .string(let text): return .string(replacement(text, keys) ?? text)
    case .array(let elements):
      return .array(elements.map { $0.replacingTexts(under: keys, by: replacement) })
    case .object(let members):
      return .object(
        JSONMembers(
          members.map { key, value in
            (
              replacement(key, nil) ?? key,
              value.replacingTexts(under: keys + [key], by: replacement)
            )
          }))
    case .null, .bool, .number: return self
    }
  }
}

extension JSONWriter {
  package func write(_ value: JSONValue) {
    if Stack.isLow { return Stack.onFresh { write(value) } }
    switch value {
    case .null: writeNull()
    case .bool(let bool): write(bool)
    case .number(let text): write(json: text)
    case .string(let string): write(string)
    case .array(let elements): array(of: elements, each: write)
    case .object(let members): object { writeMembers(members) }
    }
  }

  /// Adds members to the object that is being written.
  package func writeMembers(_ members: JSONMembers) {
    for (key, member) in members { self[text: key].write(member) }
  }
}
