/// JSON as a tree, with numbers kept as their text.
package enum JSONValue: Equatable, Sendable {
  case null
  case bool(Bool)
  case number(String)
  case string(String)
  case array([JSONValue])
  case object([String: JSONValue])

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
      let members = node.children.map { ($0.string, JSONValue($0.value)) }
      self = .object(Dictionary(members) { first, _ in first })
    }
  }

  package subscript(key: String) -> JSONValue? { members?[key] }

  package var members: [String: JSONValue]? {
    if case .object(let members) = self { members } else { nil }
  }

  package var elements: [JSONValue]? {
    if case .array(let elements) = self { elements } else { nil }
  }
  package var string: String? { if case .string(let string) = self { string } else { nil } }
  package var integer: Int? { if case .number(let text) = self { Int(text) } else { nil } }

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

  /// Compact JSON with sorted keys.
  package var text: String { JSONWriter.string { $0.write(self) } }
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

  /// Adds members to the object that is being written, in the order of their keys.
  package func writeMembers(_ members: [String: JSONValue]) {
    for (key, member) in members.sorted(by: { $0.key < $1.key }) { self[text: key].write(member) }
  }
}
