/// A view of one token. Valid while the bytes and the tape it points into are.
struct Node: Equatable {
  let text: UnsafePointer<UInt8>
  let token: UnsafeMutablePointer<Token>

  var kind: Token.Kind { token.pointee.kind }
  var offset: Int { Int(token.pointee.start) }
  var span: Int { Int(token.pointee.span) }

  var bytes: UnsafeBufferPointer<UInt8> {
    .init(start: text + offset, count: Int(token.pointee.end &- token.pointee.start))
  }

  /// What a string or key has between its quotes, escapes and all.
  var content: UnsafeBufferPointer<UInt8> {
    .init(start: text + offset + 1, count: Int(token.pointee.end &- token.pointee.start) &- 2)
  }

  var string: String {
    token.pointee.hasEscapes ? unescaped : String(decoding: content, as: UTF8.self)
  }

  /// The text of a number, or of a string that spells one.
  var numberBytes: UnsafeBufferPointer<UInt8>? {
    if kind == .number { return bytes }
    var end = offset + 1
    let isNumber =
      kind == .string && NumberText.skip(in: text, from: &end) && text[end] == UInt8(ascii: "\"")
    return isNumber ? content : nil
  }

  var wholeNumber: UInt64? { numberBytes.flatMap { NumberText($0).integer(UInt64.self) } }

  /// The value that follows a key.
  var value: Node { self + 1 }

  var isRead: Bool {
    get { token.pointee.isRead }
    nonmutating set { token.pointee.isRead = newValue }
  }

  /// An object's keys, or an array's elements.
  var children: Children { Children(node: self + 1, end: token + span) }

  static func + (node: Node, distance: Int) -> Node {
    Node(text: node.text, token: node.token + distance)
  }

  /// Whether this key or string spells `name`.
  @inline(__always)
  func spells(_ name: UnsafeBufferPointer<UInt8>) -> Bool {
    if token.pointee.hasEscapes { return spellsWithEscapes(name) }
    let content = content
    guard content.count == name.count else { return false }
    for index in 0..<content.count where content[index] != name[index] { return false }
    return true
  }

  @inline(__always)
  func spells(_ name: StaticString) -> Bool {
    spells(UnsafeBufferPointer(start: name.utf8Start, count: name.utf8CodeUnitCount))
  }

  @inline(__always)
  func key(_ name: StaticString) -> Node? {
    key(UnsafeBufferPointer(start: name.utf8Start, count: name.utf8CodeUnitCount))
  }

  @inline(__always)
  func key(_ name: UnsafeBufferPointer<UInt8>) -> Node? {
    guard kind == .object else { return nil }
    for key in children where key.spells(name) { return key }
    return nil
  }

  func forgetReads() {
    for index in 0..<span { token[index].isRead = false }
  }

  /// The value on one line, without blanks or comments.
  func appendCompact(to output: inout [UInt8]) {
    guard kind == .object || kind == .array else {
      output += bytes
      return
    }
    output.append(kind == .object ? UInt8(ascii: "{") : UInt8(ascii: "["))
    for (index, child) in children.enumerated() {
      if index > 0 { output.append(UInt8(ascii: ",")) }
      child.appendCompact(to: &output)
      guard kind == .object else { continue }
      output.append(UInt8(ascii: ":"))
      child.value.appendCompact(to: &output)
    }
    output.append(kind == .object ? UInt8(ascii: "}") : UInt8(ascii: "]"))
  }

  var compact: [UInt8] {
    var output: [UInt8] = []
    appendCompact(to: &output)
    return output
  }

  @inline(never)
  private func spellsWithEscapes(_ name: UnsafeBufferPointer<UInt8>) -> Bool {
    unescaped.utf8.elementsEqual(name)
  }

  /// The tokenizer has checked every escape.
  private var unescaped: String {
    let content = content
    var utf8: [UInt8] = []
    var index = 0
    while index < content.count {
      guard content[index] == UInt8(ascii: "\\") else {
        utf8.append(content[index])
        index += 1
        continue
      }
      let escape = Escape(at: text + offset + 1 + index)
      utf8 += escape.scalar.map { Array($0.utf8) } ?? []
      index += escape.length
    }
    return String(decoding: utf8, as: UTF8.self)
  }

  struct Children: Sequence, IteratorProtocol {
    fileprivate var node: Node
    fileprivate let end: UnsafeMutablePointer<Token>

    @inline(__always)
    mutating func next() -> Node? {
      guard node.token < end else { return nil }
      let child = node
      node = child + (child.kind == .key ? 1 &+ child.value.span : child.span)
      return child
    }
  }
}
