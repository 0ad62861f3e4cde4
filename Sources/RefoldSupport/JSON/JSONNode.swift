/// A view of one token. Valid while the bytes and the tape it points into are.
@usableFromInline
package struct JSONNode: Hashable {
  @usableFromInline let text: UnsafePointer<UInt8>
  @usableFromInline let token: UnsafeMutablePointer<Token>

  @inlinable init(text: UnsafePointer<UInt8>, token: UnsafeMutablePointer<Token>) {
    self.text = text
    self.token = token
  }

  /// The token at `index` on a tape that was made from `text`.
  @inlinable package init(at index: Int, on tape: borrowing PlainList<Token>, of text: Bytes) {
    self.init(text: text.memory.baseAddress.unsafelyUnwrapped, token: tape.address(of: index))
  }

  @inlinable package var kind: Token.Kind { token.pointee.kind }
  /// Whether it is a string, or a key that is read as one.
  @inlinable package var isText: Bool { kind == .string || kind == .key }
  /// Where it starts in the text.
  @inlinable package var offset: Int { Int(token.pointee.start) }
  /// The number of tokens that the value takes, this one included.
  @inlinable package var span: Int { Int(token.pointee.span) }

  @inlinable package var bytes: Bytes {
    Bytes(.init(start: text + offset, count: Int(token.pointee.end &- token.pointee.start)))
  }

  /// What a string or key has between its quotes, escapes and all.
  @inlinable package var content: Bytes {
    Bytes(.init(start: text + offset + 1, count: bytes.count &- 2))
  }

  @inlinable package var hasEscapes: Bool { token.pointee.hasEscapes }

  @usableFromInline package var string: String {
    token.pointee.hasEscapes ? unescaped : content.string
  }

  /// Lends the UTF-8 of a string or a key, with its escapes resolved.
  @inlinable package func borrowingText<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result
  {
    hasEscapes ? try string.borrowingBytes(body) : try body(content)
  }

  /// The text of a number, or of a string that spells one.
  package var numberBytes: Bytes? {
    if kind == .number { return bytes }
    var tokenizer = Tokenizer(text: text, position: offset + 1)
    let isNumber = isText && tokenizer.skipNumber() && tokenizer.byte == UInt8(ascii: "\"")
    return isNumber ? content : nil
  }

  package var wholeNumber: UInt64? {
    guard let digits = numberBytes else { return nil }
    // Every record has one or two of these, and nearly all are plain digits.
    var (number, isPlain) = (UInt64(0), digits.count <= 19)
    for byte in digits.memory {
      isPlain = isPlain && byte &- 0x30 < 10
      number = number &* 10 &+ UInt64(byte &- 0x30)
    }
    return isPlain ? number : NumberText(digits).integer(UInt64.self)
  }

  /// The value that follows a key.
  @inlinable package var value: JSONNode { self + 1 }

  /// For a key: whether decoding has asked for it.
  @inlinable package var isRead: Bool {
    get { token.pointee.isRead }
    nonmutating set { token.pointee.isRead = newValue }
  }

  /// For a value: whether its owner is known not to decode without reading it leniently.
  @inlinable package var needsLeniency: Bool {
    get { token.pointee.needsLeniency }
    nonmutating set { token.pointee.needsLeniency = newValue }
  }

  /// An object's keys, or an array's elements.
  @inlinable package var children: Children { Children(node: self + 1, end: token + span) }

  /// The token so many places further along the tape.
  @inlinable package static func + (node: JSONNode, distance: Int) -> JSONNode {
    JSONNode(text: node.text, token: node.token + distance)
  }

  /// How many places along the tape one token is from another.
  @inlinable package static func - (node: JSONNode, origin: JSONNode) -> Int {
    node.token - origin.token
  }

  @inlinable package static func == (lhs: JSONNode, rhs: JSONNode) -> Bool {
    lhs.token == rhs.token
  }

  /// Whether this key or string spells `name`.
  @inlinable @inline(__always)
  package func spells(_ name: Bytes) -> Bool {
    token.pointee.hasEscapes ? spellsWithEscapes(name) : content.equals(name)
  }

  @inlinable @inline(__always)
  package func spells(_ name: StaticString) -> Bool { spells(Bytes(name)) }

  @inlinable @inline(__always)
  package func key(_ name: StaticString) -> JSONNode? { key(Bytes(name)) }

  @inlinable @inline(__always)
  package func key(_ name: Bytes) -> JSONNode? {
    guard kind == .object else { return nil }
    for key in children where key.spells(name) { return key }
    return nil
  }

  package func forgetReads() {
    for index in 0..<span { token[index].isRead = false }
  }

  /// Counts every key inside it as read.
  package func markRead() {
    for index in 0..<span { token[index].isRead = true }
  }

  /// The key of an object that has exactly one.
  @inlinable package var soleKey: JSONNode? {
    @inline(__always) get {
      kind == .object && span > 1 && (self + 2).span &+ 2 == span ? self + 1 : nil
    }
  }

  @usableFromInline
  func spellsWithEscapes(_ name: Bytes) -> Bool { unescaped.utf8.elementsEqual(name) }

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
      let escape = Escape(startOf: content.part(index...))
      utf8 += escape.scalar.map { Array($0.utf8) } ?? []
      index += escape.length
    }
    return String(decoding: utf8, as: UTF8.self)
  }

  @usableFromInline
  package struct Children: Sequence, IteratorProtocol {
    @usableFromInline var node: JSONNode
    @usableFromInline let end: UnsafeMutablePointer<Token>

    @inlinable init(node: JSONNode, end: UnsafeMutablePointer<Token>) {
      self.node = node
      self.end = end
    }

    @inlinable @inline(__always)
    package mutating func next() -> JSONNode? {
      guard node.token < end else { return nil }
      let child = node
      node = child + (child.kind == .key ? 1 &+ child.value.span : child.span)
      return child
    }
  }
}
