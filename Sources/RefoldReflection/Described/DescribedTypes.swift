/// A place in a record that does not fit the types or the state that the log has given so far.
package struct Misfit: Error {
  /// Where it is in the text that the record was read from.
  package let offset: Int
  package let cause: String

  package init(_ cause: String, at node: JSONNode) {
    self.offset = node.offset
    self.cause = cause
  }
}

/// The types that a log has described, as layouts.
package final class DescribedTypes {
  package private(set) var state: Layout = .of(Void.self)
  /// `nil` if actions are in a format of the app's own.
  package private(set) var action: Layout?
  /// A record that has the recorded properties as its fields.
  package let properties: Layout = TypeKind.struct.makeLayout(named: Name("properties"))
  private var layouts: [Layout] = []

  package init(inHeader header: JSONNode) throws(Misfit) {
    try add(from: header)
    guard let roots = header[.typeOf], let stateNumber = roots[.state] else {
      throw Misfit("'typeOf' must give the state's type", at: header[.typeOf] ?? header)
    }
    state = try layout(numbered: stateNumber)
    if let number = roots[.action] { action = try layout(numbered: number) }
    if let list = roots[.properties] { try setFields(of: properties, from: list) }
    if layouts.contains(where: { $0.kind == .object || $0.kind == .dynamic }) {
      state.details.traits = .reference
    }
  }

  /// Learns any types that a record describes. Those that are known already are passed over.
  package func add(from record: JSONNode) throws(Misfit) {
    guard let list = record[.types] else { return }
    guard list.kind == .array else { throw Misfit("'types' must be an array", at: list) }
    let knownCount = layouts.count
    var added: [(layout: Layout, description: JSONNode)] = []
    do throws(Misfit) {
      for description in list.children {
        guard let layout = try makeLayout(for: description) else { continue }
        layouts.append(layout)
        added.append((layout, description))
      }
      for (layout, description) in added { try setParts(of: layout, from: description) }
      var depths: [Int: Int] = [:]
      for (layout, description) in added
      where depth(of: layout, known: &depths) > LogFormat.deepestNesting {
        throw Misfit(
          "the type \(layout.name.string) is described as holding itself", at: description)
      }
    } catch {
      layouts.removeLast(layouts.count - knownCount)
      throw error
    }
  }

  /// The action in a record; `nil` if it is in a format of the app's own.
  package func action(in record: JSONNode, keptIn arena: Arena) throws(Misfit) -> Value? {
    guard let action, let json = record[.action] else { return nil }
    var values = try DescribedValueReader(of: record, knowing: self)
    let node = try values.read(json, expecting: action)
    try values.finish()
    arena.keep(node)
    return node.shown
  }

  func layout(numbered node: JSONNode) throws(Misfit) -> Layout {
    guard let number = node.wholeNumber, number < layouts.count else {
      throw Misfit("the log has not described a type \(node.compact.prefix(20))", at: node)
    }
    return layouts[Int(number)]
  }

  /// `nil` for a type that is known already.
  private func makeLayout(for description: JSONNode) throws(Misfit) -> Layout? {
    func text(_ key: StaticString) throws(Misfit) -> String {
      let value = try description.required(key)
      guard value.isText else { throw Misfit("'\(key)' must be a string", at: value) }
      return value.string
    }
    let id = try description.required(TypeKey.id)
    guard let number = id.wholeNumber, number <= layouts.count else {
      throw Misfit("the description of type \(layouts.count) is missing", at: id)
    }
    if number < layouts.count { return nil }
    let kindName = try text(TypeKey.kind)
    guard let kind = TypeKind(rawValue: kindName) else {
      throw Misfit("'\(kindName)' is no kind of type", at: try description.required(TypeKey.kind))
    }
    return kind.makeLayout(named: Name(try text(TypeKey.name), key: try text(TypeKey.fullName)))
  }

  private func setParts(of layout: Layout, from description: JSONNode) throws(Misfit) {
    switch layout.kind {
    case .record, .object:
      try setFields(of: layout, from: description.required(TypeKey.parts))
    case .enumeration:
      let cases = try parts(in: description.required(TypeKey.parts))
      layout.details.cases = BorrowedArray(
        immortal: cases.map {
          Layout.Case(name: Name($0.name), payload: $0.type, isIndirect: false)
        })
    case .optional, .array, .set, .dictionary, .orderedDictionary:
      layout.details.element = try self.layout(numbered: description.required(TypeKey.element))
      if layout.kind.hasKeys {
        layout.details.key = try self.layout(numbered: description.required(TypeKey.key))
      }
    case .leaf, .dynamic, .reference, .opaque, .mirrored, .unreadable:
      break
    }
  }

  private func setFields(of layout: Layout, from list: JSONNode) throws(Misfit) {
    var fields: [Layout.Field] = []
    for (key, type) in try parts(in: list) {
      guard let type else { throw Misfit("the field '\(key)' has no type", at: list) }
      let isPosition = key.hasPrefix("_") && Int(key.dropFirst()) != nil
      let name = isPosition ? Name(String(key.dropFirst()), key: key) : Name(key)
      fields.append(Layout.Field(name: name, layout: type, isLabelled: !isPosition))
    }
    layout.details.fields = BorrowedArray(immortal: fields)
    layout.details.notation = Notation(of: layout)
    layout.details.identity = layout.indexOfField(named: "id").map(Layout.Identity.field)
    layout.details.markedField =
      [FormKey.value, FormKey.error, FormKey.codable, FormKey.ownIDs].lazy
      .compactMap { layout.indexOfField(named: $0.description) }.first
  }

  private func parts(in list: JSONNode) throws(Misfit) -> [(name: String, type: Layout?)] {
    guard list.kind == .array else {
      throw Misfit("expected an array of names and types", at: list)
    }
    var (parts, names) = ([(name: String, type: Layout?)](), Set<String>())
    for part in list.children {
      let words = part.kind == .array ? Array(part.children) : []
      guard let name = words.first, name.isText, words.count <= 2 else {
        throw Misfit("expected [name, type]", at: part)
      }
      guard names.insert(name.string).inserted else {
        throw Misfit("'\(name.string)' is described twice", at: name)
      }
      parts.append((name.string, words.count == 2 ? try layout(numbered: words[1]) : nil))
    }
    return parts
  }

  /// How deep structs lie in a struct, or optionals in an optional. That is endless for one that holds itself.
  private func depth(of layout: Layout, known: inout [Int: Int], level: Int = 0) -> Int {
    let endless = LogFormat.deepestNesting + 1
    if let depth = known[layout.number] { return depth }
    guard level < endless else { return endless }
    if Stack.isLow { return Stack.onFresh { depth(of: layout, known: &known, level: level) } }
    known[layout.number] = endless
    let parts =
      layout.kind == .optional
      ? [layout.element] : layout.kind == .record ? layout.fields.map(\.layout) : []
    var deepest = 0
    for case let part? in parts where part.kind == layout.kind {
      deepest = max(deepest, 1 + depth(of: part, known: &known, level: level + 1))
    }
    known[layout.number] = deepest
    return deepest
  }
}

extension JSONNode {
  @inline(__always)
  func required(_ name: StaticString) throws(Misfit) -> JSONNode {
    guard let key = key(name) else { throw Misfit("'\(name)' is missing here", at: self) }
    return key.value
  }
}
