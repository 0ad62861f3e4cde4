/// One JSON value or key on a flat tape. A container is followed by the tokens inside it.
struct Token: BitwiseCopyable {
  enum Kind: UInt8 {
    case object, array, key, string, number, `true`, `false`, null
  }

  var kind: Kind
  var hasEscapes: Bool = false
  /// For a key: whether decoding has asked for it.
  var isRead: Bool = false
  /// For a value: whether its owner is known not to decode without reading it leniently.
  var needsLeniency: Bool = false
  /// Byte offsets, with any quotes or brackets.
  var start: UInt32
  var end: UInt32
  /// The number of tokens that the value takes, this one included.
  var span: UInt32 = 1
}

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

/// One backslash escape in a JSON string.
struct Escape {
  /// `nil` if the escape is invalid.
  private(set) var scalar: Unicode.Scalar?
  /// Its length in bytes, or the distance to the byte that makes it invalid.
  private(set) var length: Int = 1

  init(at backslash: UnsafePointer<UInt8>) {
    switch Unicode.Scalar(backslash[1]) {
    case "\"", "\\", "/": scalar = Unicode.Scalar(backslash[1])
    case "b": scalar = "\u{8}"
    case "f": scalar = "\u{C}"
    case "n": scalar = "\n"
    case "r": scalar = "\r"
    case "t": scalar = "\t"
    case "u":
      length = 0
      guard let unit = codeUnit(in: backslash) else { return }
      scalar = Unicode.Scalar(unit)
      if (0xD800..<0xDC00).contains(unit), let low = codeUnit(in: backslash) {
        let isPair = (0xDC00..<0xE000).contains(low)
        scalar = isPair ? Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + low - 0xDC00) : nil
      }
      return
    default: return
    }
    length = 2
  }

  private mutating func codeUnit(in text: UnsafePointer<UInt8>) -> UInt32? {
    for expected in "\\u".utf8 {
      guard text[length] == expected else { return nil }
      length += 1
    }
    var unit: UInt32 = 0
    for _ in 0..<4 {
      guard text[length] < 0x80, let digit = Character(Unicode.Scalar(text[length])).hexDigitValue
      else { return nil }
      unit = unit << 4 | UInt32(digit)
      length += 1
    }
    return unit
  }
}
