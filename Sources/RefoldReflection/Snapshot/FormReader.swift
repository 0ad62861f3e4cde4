/// Reads the JSON form of a value back as a captured value, which can be diffed and spelled.
///
/// No value of a user's type is built. The layout is only a guide: JSON that does not fit it, as an
/// older version's may not, is read by its own shape. Different JSON never reads as the same value.
package struct FormReader {
  private static let unnamed: Name = Name("")
  private static let anyArray: Layout = .of([Any].self)
  private static let anyOptional: Layout = .of(Any?.self)

  private let arena: Arena
  private let hasJulianDates: Bool

  /// - Parameter hasJulianDates: For an expectation of format 1, which spells dates before 1582 so.
  package init(into arena: Arena, hasJulianDates: Bool = false) {
    self.arena = arena
    self.hasJulianDates = hasJulianDates
  }

  package func value(of form: JSONValue, as layout: Layout?) -> Value {
    if Stack.isLow { return Stack.onFresh { value(of: form, as: layout) } }
    if let name = form[FormKey.type]?.string, let content = form[FormKey.value],
      form.members?.count == 2,
      layout?.kind != .optional, layout?.kind.hasKeys != true
    {
      return dynamicValue(of: content, typeName: name)
    }
    return layout.flatMap { value(of: form, fitting: $0) }
      ?? value(ofShape: form, named: Self.unnamed)
  }

  /// A record of no type, with these fields.
  package func record(of fields: [(name: Name, value: Value)], named name: Name = Name("")) -> Value
  {
    let layout = LayoutBuilder.shared {
      $0.layout(named: name, kind: .record, fields: fields.map(\.name))
    }
    return arena.node(layout, parts: fields.map(\.value))
  }

  private func value(of form: JSONValue, fitting layout: Layout) -> Value? {
    if let standIn = layout.substitute { return value(of: form, fitting: standIn) }
    let layout = layout.shown
    switch (layout.kind, form) {
    case (.leaf(.date), .string(let text)):
      return Date(lossless: text, isJulian: hasJulianDates).map { arena.store($0) }
    case (.leaf(let leaf), _):
      return leaf.read(form).map { arena.store($0) }
    case (.optional, .null):
      return arena.node(layout, parts: [])
    case (.optional, _):
      let isNested = layout.element?.kind == .optional && form.members?.count == 1
      let wrapped = (isNested ? form[FormKey.some] : nil) ?? form
      return arena.node(layout, parts: [value(of: wrapped, as: layout.element)])
    case (.record, .object(let members)):
      return record(of: members, named: layout.name, like: layout)
    case (.object, .object(let members)) where members[FormKey.reference] == nil:
      return record(of: members, named: layout.name, like: layout)
    case (.enumeration, .string(let name)):
      return enumValue(named: name, payload: nil, as: layout)
    case (.enumeration, .object(let members)) where members.count == 1:
      return Array(members).first.flatMap {
        enumValue(named: $0.key, payload: $0.value, as: layout)
      }
    case (.array, .array(let elements)), (.set, .array(let elements)):
      return arena.collection(layout, elements: elements.map { value(of: $0, as: layout.element) })
    case (.dictionary, _), (.orderedDictionary, _):
      guard let entries = entries(of: form, as: layout) else { return nil }
      let keys = entries.map { value(of: $0.key, as: layout.key) }
      return arena.collection(
        layout, keys: keys, elements: entries.map { value(of: $0.value, as: layout.element) })
    case (.opaque, .string(FormKey.opaque)):
      return arena.node(layout, parts: [])
    default:
      return nil
    }
  }

  private func value(ofShape form: JSONValue, named name: Name) -> Value {
    switch form {
    case .null:
      return arena.node(Self.anyOptional, parts: [])
    case .bool(let bool):
      return arena.store(bool)
    case .string(let string):
      return arena.store(string)
    case .number(let text):
      let isNegativeZero = text.hasPrefix("-") && Double(text) == 0
      let exact = isNegativeZero ? nil : Leaf.decimal.read(form)
      return arena.store(exact ?? Leaf.double.read(form) ?? text)
    case .array(let elements):
      return arena.collection(Self.anyArray, elements: elements.map { value(of: $0, as: nil) })
    case .object(let members):
      if members.count == 1, let distance = members[FormKey.reference]?.integer, distance > 0 {
        return arena.reference(toEnclosing: distance)
      }
      if members.count == 1, let path = members[FormKey.reference]?.string {
        return arena.reference(toPathWith: path.borrowingBytes(\.digest), spelled: path)
      }
      return record(of: members, named: name, like: nil)
    }
  }

  private func dynamicValue(of content: JSONValue, typeName: String) -> Value {
    let shortName = typeName.prefix { $0 != "<" }.split(separator: ".").last ?? ""
    let name = Name(String(shortName), key: typeName)
    let layout = Capture.dynamic(named: name)
    return arena.node(layout, parts: [value(ofShape: content, named: name)])
  }

  /// The fields that `known` has come first, in its order.
  private func record(of members: JSONMembers, named name: Name, like known: Layout?)
    -> Value
  {
    var rest = members
    var fields: [(name: Name, value: Value)] = []
    for field in known?.fields ?? BorrowedArray() {
      guard let member = rest[field.name.json.string].take() else { continue }
      fields.append((field.name, value(of: member, as: field.layout)))
    }
    if let known, rest.count == 0, fields.count == known.fields.count {
      return arena.node(known, parts: fields.map(\.value))
    }
    fields += rest.sorted { $0.key < $1.key }.map { (Name($0.key), value(of: $0.value, as: nil)) }
    return record(of: fields, named: name)
  }

  private func enumValue(named name: String, payload: JSONValue?, as layout: Layout) -> Value? {
    guard let tag = layout.cases.firstIndex(where: { $0.name.string == name }) else { return nil }
    let parts = payload.map { [value(of: $0, as: layout.cases[tag].payload)] }
    return arena.node(layout, parts: parts ?? [], tag: tag)
  }

  private func entries(of form: JSONValue, as layout: Layout) -> [(
    key: JSONValue, value: JSONValue
  )]? {
    guard layout.hasPlainKeys else {
      guard let pairs = form.elements?.map({ $0.elements ?? [] }),
        pairs.allSatisfy({ $0.count == 2 })
      else { return nil }
      return pairs.map { ($0[0], $0[1]) }
    }
    let hasStringKeys = layout.key?.kind == .leaf(.string)
    return form.members?.map { (hasStringKeys ? .string($0.key) : .number($0.key), $0.value) }
  }
}

extension Leaf {
  /// A standard value that is spelled as this form is; `nil` if the form is not such a leaf's.
  fileprivate func read(_ form: JSONValue) -> Any? {
    let (number, text) = (form.numberText, form.string)
    let notFinite = text.flatMap { ["nan", "inf", "-inf"].contains($0) ? Double($0) : nil }
    func read(_ convert: (NumberText) -> Any?) -> Any? {
      number.flatMap { NumberText.reading($0, convert) }
    }
    return switch self {
    case .signed: read { $0.integer(Int64.self) }
    case .unsigned: read { $0.integer(UInt64.self) }
    case .duration: read { $0.decimal }
    case .decimal: read { $0.decimal } ?? notFinite
    case .double, .float: read { $0.double } ?? notFinite
    case .uuid: text.flatMap(UUID.init(uuidString:))
    case .data: text.flatMap { Data(base64Encoded: $0) }
    case .bool, .string, .date, .text, .symbol, .json, .wideNumber: nil
    }
  }
}
