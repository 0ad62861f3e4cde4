/// Reads the values of one record, by the types that its log has described.
struct DescribedValueReader {
  /// Optionals add levels that JSON does not have.
  static let deepestNesting: Int = 3 * LogFormat.deepestNesting

  private let types: Unretained<DescribedTypes>
  /// What is left of the record's `as`, after `exception`.
  private var exceptions: JSONNode.Children?
  private var exception: (place: Int, layout: Layout, node: JSONNode)?
  private var valueCount: Int = 0

  init(of record: JSONNode, knowing types: DescribedTypes) throws(Misfit) {
    self.types = Unretained(types)

    guard let list = record[.as] else { return }
    guard list.kind == .array else { throw Misfit("'as' must be an array", at: list) }
    exceptions = list.children
    try readException()
  }

  /// Call this after the record's last value.
  func finish() throws(Misfit) {
    if let exception {
      throw Misfit(
        "this record has no value number \(exception.place) to give a type to", at: exception.node)
    }
  }

  /// - Parameter depth: How many nodes lie above it.
  mutating func read(_ json: JSONNode, expecting expected: Layout?, depth: Int = 0) throws(Misfit)
    -> ValueNode
  {
    var layout = expected
    if let exception, exception.place == valueCount {
      layout = exception.layout
      try readException()
    }
    valueCount &+= 1
    guard let layout else {
      throw Misfit("the record's 'as' does not give this value's type", at: json)
    }
    guard let node = try read(json, as: layout, depth: depth + 1) else {
      throw Misfit(
        "this does not fit the type \(layout.name.string), as the log describes it", at: json)
    }
    return node
  }

  /// A dictionary's plain key; `nil` if the text is none.
  static func key(_ text: String, as layout: Layout?) -> ValueNode? {
    guard let layout else { return nil }
    if layout.kind == .leaf(.string) { return ValueNode(leaf: text, as: layout) }
    if layout.kind == .leaf(.signed) {
      return Int64(text).flatMap { String($0) == text ? ValueNode(leaf: $0, as: layout) : nil }
    }
    return UInt64(text).flatMap { String($0) == text ? ValueNode(leaf: $0, as: layout) : nil }
  }

  /// A leaf whose JSON is a string; `nil` if the text is not one of that type.
  static func leaf(spelled text: String, as layout: Layout) -> ValueNode? {
    guard case .leaf(let leaf) = layout.kind else { return nil }
    func node<Content>(_ content: Content?) -> ValueNode? {
      content.map { ValueNode(leaf: $0, as: layout) }
    }
    var notFinite: Double? { ["nan", "inf", "-inf"].contains(text) ? Double(text) : nil }
    return switch leaf {
    case .string, .text, .symbol: node(text)
    case .date: node(Date(lossless: text))
    case .uuid: node(UUID(uuidString: text))
    case .data: node(Data(base64Encoded: text))
    case .double: node(notFinite)
    case .float: node(notFinite.map(Float.init))
    case .decimal: node(text == "nan" ? Decimal.nan : nil)
    case .wideNumber: node(notFinite == nil ? nil : text)
    case .bool, .signed, .unsigned, .duration, .json: nil
    }
  }

  private mutating func readException() throws(Misfit) {
    exception = nil
    guard let entry = exceptions?.next() else { return }
    guard entry.kind == .array, entry.span == 3,
      let place = (entry + 1).wholeNumber.flatMap(Int.init(exactly:))
    else {
      throw Misfit("expected [value's number, type]", at: entry)
    }
    exception = (place, try types.object.layout(numbered: entry + 2), entry)
  }

  /// `nil` if the JSON has not that type's shape.
  private mutating func read(_ json: JSONNode, as layout: Layout, depth: Int) throws(Misfit)
    -> ValueNode?
  {
    if case .leaf(let leaf) = layout.kind { return Self.leaf(leaf, in: json, as: layout) }
    guard depth < Self.deepestNesting else {
      throw Misfit("this value is nested too deeply", at: json)
    }
    if Stack.isLow {
      return try Stack.onFresh { () throws(Misfit) in try read(json, as: layout, depth: depth) }
    }
    switch layout.kind {
    case .record, .object:
      return json.kind == .object ? try readFields(of: json, as: layout, depth: depth) : nil
    case .optional:
      if json.kind == .null { return ValueNode(layout) }
      let wrapped = json.endsInNil(as: layout) ? json + 2 : json
      return ValueNode(layout, parts: [try read(wrapped, expecting: layout.element, depth: depth)])
    case .enumeration:
      guard let name = json.isText ? json : json.soleKey,
        let tag = layout.cases.firstIndex(where: { name.spells($0.name) })
      else { return nil }
      let payload = layout.cases[tag].payload
      if json.isText {
        return payload == nil || payload?.kind == .dynamic ? ValueNode(layout, tag: tag) : nil
      }
      guard let payload else { return nil }
      return ValueNode(
        layout, parts: [try read(name.value, expecting: payload, depth: depth)], tag: tag)
    case .dynamic:
      return try readDynamic(json, as: layout, depth: depth)
    case .array, .set, .dictionary, .orderedDictionary:
      guard json.kind == (layout.hasPlainKeys ? .object : .array) else { return nil }
      return try readEntries(of: json, as: layout, depth: depth)
    case .reference:
      guard let key = json.soleKey, key.spells(FormKey.reference), key.value.isText else {
        return nil
      }
      let path = key.value.string
      return ValueNode(
        layout, parts: [ValueNode(leaf: path, as: .of(String.self))],
        tag: ValueNode.tag(ofObjectNamed: path))
    case .leaf, .opaque, .mirrored, .unreadable:
      return
        (layout.isUnrecorded ? json.isUnrecorded : json.isText && json.string == FormKey.opaque)
        ? ValueNode(layout) : nil
    }
  }

  private static func leaf(_ leaf: Leaf, in json: JSONNode, as layout: Layout) -> ValueNode? {
    func node<Content>(_ content: Content?) -> ValueNode? {
      content.map { ValueNode(leaf: $0, as: layout) }
    }
    if case .json = leaf { return node(JSONValue(json)) }
    if json.isText { return self.leaf(spelled: json.string, as: layout) }
    if case .bool = leaf {
      return json.kind == .true || json.kind == .false ? node(json.kind == .true) : nil
    }
    guard json.kind == .number else { return nil }
    let number = NumberText(json.bytes)
    return switch leaf {
    case .signed: node(number.integer(Int64.self))
    case .unsigned: node(number.integer(UInt64.self))
    case .double: node(number.double)
    case .float: node(number.float)
    case .decimal: node(number.decimal)
    case .duration: node(number.duration)
    case .wideNumber: node(number.spelling)
    case .bool, .string, .text, .symbol, .date, .uuid, .data, .json: nil
    }
  }

  private mutating func readFields(of json: JSONNode, as layout: Layout, depth: Int) throws(Misfit)
    -> ValueNode
  {
    var (parts, keys) = (ContiguousArray<ValueNode>(), json.children)
    parts.reserveCapacity(layout.fields.count)
    for field in layout.fields {
      // They are in this order, unless a tool has sorted them.
      let next = keys.next()
      guard
        let key = next?.spells(field.name) == true
          ? next : json.children.first(where: { $0.spells(field.name) })
      else {
        throw Misfit("the field '\(field.name.string)' is missing here", at: json)
      }
      parts.append(try read(key.value, expecting: field.layout, depth: depth))
    }
    if let extra = keys.next() {
      let unknown =
        json.children.first { key in !layout.fields.contains { key.spells($0.name) } } ?? extra
      throw Misfit("\(layout.name.string) has no field '\(unknown.string)'", at: unknown)
    }
    return ValueNode(layout, parts: parts)
  }

  /// A reference stands bare, and any other content beside the name of its type.
  private mutating func readDynamic(_ json: JSONNode, as layout: Layout, depth: Int) throws(Misfit)
    -> ValueNode?
  {
    let wrapped = json.key(FormKey.value)?.value
    guard wrapped != nil || json.soleKey?.spells(FormKey.reference) == true else { return nil }
    let content = try read(wrapped ?? json, expecting: nil, depth: depth)
    guard wrapped != nil else {
      return content.layout.kind == .reference ? ValueNode(layout, parts: [content]) : nil
    }
    let name = layout.type == Typeless.self ? layout.name : content.layout.name
    guard let written = json.key(FormKey.type)?.value, written.isText, written.spells(name) else {
      throw Misfit("the record's 'as' says that this is a \(name.string)", at: json)
    }
    return ValueNode(layout, parts: [content])
  }

  private mutating func readEntries(of json: JSONNode, as layout: Layout, depth: Int) throws(Misfit)
    -> ValueNode
  {
    var (keys, parts) = (ContiguousArray<ValueNode>(), ContiguousArray<ValueNode>())
    for entry in json.children {
      var value = entry
      if layout.hasPlainKeys {
        guard let key = Self.key(entry.string, as: layout.key) else {
          throw Misfit("this key must be a whole number", at: entry)
        }
        keys.append(key)
        value = entry.value
      } else if layout.kind.hasKeys {
        let pair = try entry.pair()
        keys.append(try read(pair.key, expecting: layout.key, depth: depth))
        value = pair.value
      }
      parts.append(try read(value, expecting: layout.element, depth: depth))
    }
    return ValueNode(layout, parts: parts, keys: keys)
  }
}

extension JSONNode {
  /// Whether this key or string is the name as JSON has it.
  func spells(_ name: Name) -> Bool {
    content.equals(name.json)
      || (hasEscapes && string.escaped(.json).borrowingBytes(name.json.equals))
  }

  /// Whether it is the form of `nil`, `.some(nil)`, `.some(.some(nil))` and so on.
  func endsInNil(as layout: Layout) -> Bool {
    var (json, layout) = (self, Optional(layout))
    while layout?.kind == .optional || layout?.kind == .dynamic {
      if json.kind == .null { return true }
      guard let key = json.soleKey, key.spells(FormKey.some) else { return false }
      (json, layout) = (key.value, layout?.element ?? layout)
    }
    return false
  }

  func pair() throws(Misfit) -> (key: JSONNode, value: JSONNode) {
    var halves = children
    guard kind == .array, let key = halves.next(), let value = halves.next(), halves.next() == nil
    else {
      throw Misfit("expected [key, value]", at: self)
    }
    return (key, value)
  }
}
