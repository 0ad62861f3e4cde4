/// Checks one JSON value and lays its tokens on a tape.
///
/// The text must be zero-terminated. A zero is never valid, so running into the end is an ordinary
/// fault at that offset, and no loop needs a bounds check.
@usableFromInline
package struct Tokenizer {
  package struct Failure: Error {
    package let fault: SyntaxFault
    package let offset: Int

    package init(fault: SyntaxFault, offset: Int) {
      self.fault = fault
      self.offset = offset
    }
  }

  package static let usualDeepestNesting: Int = 512
  package static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  @usableFromInline let text: UnsafePointer<UInt8>
  @usableFromInline package var position: Int = 0
  /// Line ends passed so far.
  package var lineCount: Int = 0
  /// The offset of the first repeated key. The value is read to its end all the same.
  package var duplicateKey: Int?
  private var deepestNesting: Int = Tokenizer.usualDeepestNesting

  init(text: UnsafePointer<UInt8>, position: Int) {
    self.text = text
    self.position = position
  }

  /// - Parameter text: What a buffer's `zeroTerminated()` gave.
  package init(reading text: Bytes) {
    self.text = text.memory.baseAddress.unsafelyUnwrapped
  }

  @inlinable @inline(__always)
  package var byte: UInt8 { text[position] }

  /// Reads the one value that is all of `text`, but for filler.
  static func readDocument(_ text: Bytes, onto tape: inout PlainList<Token>, deepestNesting: Int)
    throws(Failure)
  {
    var tokenizer = Tokenizer(reading: text)
    tokenizer.deepestNesting = deepestNesting
    tokenizer.skipFiller()
    try tokenizer.readValue(onto: &tape)
    tokenizer.skipFiller()
    if tokenizer.position < text.count { throw tokenizer.failure(.textAfterValue) }
    if let offset = tokenizer.duplicateKey { throw Failure(fault: .duplicateKey, offset: offset) }
  }

  package mutating func readValue(onto tape: inout PlainList<Token>) throws(Failure) {
    try readValue(onto: &tape, depth: 0)
  }

  /// Inlined, so that only a container costs a call.
  @inline(__always)
  private mutating func readValue(onto tape: inout PlainList<Token>, depth: Int) throws(Failure) {
    let start = position
    let kind: Token.Kind
    switch byte {
    case UInt8(ascii: "\""): return try readString(as: .string, onto: &tape)
    case UInt8(ascii: "{"): return try readObject(onto: &tape, depth: depth &+ 1)
    case UInt8(ascii: "["): return try readArray(onto: &tape, depth: depth &+ 1)
    case UInt8(ascii: "t"): kind = try read("true", as: .true)
    case UInt8(ascii: "f"): kind = try read("false", as: .false)
    case UInt8(ascii: "n"): kind = try read("null", as: .null)
    default:
      guard skipNumber() else {
        throw failure(position == start ? .expectedValue : .malformedNumber)
      }
      kind = .number
    }
    tape.append(Token(kind: kind, start: narrow(start), end: narrow(position)))
  }

  /// Skips blanks, comments, byte order marks and Markdown code fences.
  package mutating func skipFiller() {
    // This is all that there is between most records.
    if byte == 0x0A, text[position &+ 1] == UInt8(ascii: "{") {
      (position, lineCount) = (position &+ 1, lineCount &+ 1)
      return
    }
    while true {
      skipBlanks()
      if byte == UInt8(ascii: "`") {
        skipRestOfLine()
      } else if byte == 0xEF, text[position + 1] == 0xBB, text[position + 2] == 0xBF {
        position += 3
      } else {
        return
      }
    }
  }

  /// Skips white space and comments.
  @inline(__always)
  package mutating func skipBlanks() {
    let byte = byte
    if byte <= 0x20 || byte == UInt8(ascii: "#") || byte == UInt8(ascii: "/") { skipSomeBlanks() }
  }

  /// Moves past one number, or to the byte that spoils it.
  @inline(__always)
  mutating func skipNumber() -> Bool {
    func skipDigits() -> Bool {
      let start = position
      while text[position] &- UInt8(ascii: "0") < 10 { position &+= 1 }
      return position > start
    }
    if text[position] == UInt8(ascii: "-") { position &+= 1 }
    if text[position] == UInt8(ascii: "0") {
      position &+= 1
      if text[position] &- UInt8(ascii: "0") < 10 { return false }
    } else if !skipDigits() {
      return false
    }
    if text[position] == UInt8(ascii: ".") {
      position &+= 1
      guard skipDigits() else { return false }
    }
    guard text[position] | 0x20 == UInt8(ascii: "e") else { return true }
    position &+= 1
    if text[position] == UInt8(ascii: "+") || text[position] == UInt8(ascii: "-") { position &+= 1 }
    return skipDigits()
  }

  /// Stops at the line end, or at a zero byte.
  private mutating func skipRestOfLine() {
    while byte != 0x0A, byte != 0x0D, byte != 0 { position &+= 1 }
  }

  private mutating func skipSomeBlanks() {
    while true {
      switch byte {
      case 0x20, 0x09, 0x0D:
        position &+= 1
      case 0x0A:
        position &+= 1
        lineCount &+= 1
      case UInt8(ascii: "#"):
        skipRestOfLine()
      case UInt8(ascii: "/") where text[position + 1] == byte || text[position + 1] == 0:
        skipRestOfLine()
      default:
        return
      }
    }
  }

  @inline(never)
  private mutating func readObject(onto tape: inout PlainList<Token>, depth: Int) throws(Failure) {
    if needsFreshStack(at: depth) { return try readOnFreshStack(onto: &tape, depth: depth) }
    let index = try open(.object, onto: &tape, depth: depth)
    // One bit per key, by a cheap hash: keys are compared in full only where two share a bit.
    var keyBits: UInt64 = 0
    var mayRepeatKey = false
    if byte != UInt8(ascii: "}") {
      repeat {
        guard byte == UInt8(ascii: "\"") else { throw failure(.expectedKey) }
        let start = position
        try readString(as: .key, onto: &tape)
        let hash = position &- start &+ Int(text[start &+ 1]) &* 5 &+ Int(text[position &- 2]) &* 11
        let isIrregular = tape[tape.count &- 1].hasEscapes
        let bits: UInt64 = isIrregular ? .max : 1 &<< UInt64(truncatingIfNeeded: hash)
        mayRepeatKey = mayRepeatKey || keyBits & bits != 0
        keyBits |= bits
        skipBlanks()
        guard byte == UInt8(ascii: ":") else { throw failure(.expectedColon) }
        position &+= 1
        skipBlanks()
        try readValue(onto: &tape, depth: depth)
      } while skipComma()
      guard byte == UInt8(ascii: "}") else { throw failure(.expectedCommaOrBrace) }
    }
    close(index, on: &tape)
    if mayRepeatKey { findDuplicateKey(in: JSONNode(text: text, token: tape.start + index)) }
  }

  @inline(never)
  private mutating func readArray(onto tape: inout PlainList<Token>, depth: Int) throws(Failure) {
    if needsFreshStack(at: depth) { return try readOnFreshStack(onto: &tape, depth: depth) }
    let index = try open(.array, onto: &tape, depth: depth)
    if byte != UInt8(ascii: "]") {
      repeat {
        try readValue(onto: &tape, depth: depth)
      } while skipComma()
      guard byte == UInt8(ascii: "]") else { throw failure(.expectedCommaOrBracket) }
    }
    close(index, on: &tape)
  }

  /// Most records are shallow, and are spared the look at the stack.
  @inline(__always)
  private func needsFreshStack(at depth: Int) -> Bool { depth > 8 && Stack.isLow }

  /// - Parameter depth: That of the container at the position.
  private mutating func readOnFreshStack(onto tape: inout PlainList<Token>, depth: Int)
    throws(Failure)
  {
    try Stack.onFresh { () throws(Failure) in try readValue(onto: &tape, depth: depth - 1) }
  }

  @inline(__always)
  private mutating func open(_ kind: Token.Kind, onto tape: inout PlainList<Token>, depth: Int)
    throws(Failure) -> Int
  {
    guard depth <= deepestNesting else { throw failure(.tooDeep) }
    tape.append(Token(kind: kind, start: narrow(position), end: 0))
    position &+= 1
    skipBlanks()
    return tape.count &- 1
  }

  private mutating func close(_ index: Int, on tape: inout PlainList<Token>) {
    position &+= 1
    tape[index].end = narrow(position)
    tape[index].span = narrow(tape.count &- index)
  }

  private mutating func skipComma() -> Bool {
    skipBlanks()
    guard byte == UInt8(ascii: ",") else { return false }
    position &+= 1
    skipBlanks()
    return true
  }

  @inline(__always)
  private mutating func readString(as kind: Token.Kind, onto tape: inout PlainList<Token>)
    throws(Failure)
  {
    let start = position
    var hasEscapes = false
    position &+= 1
    skipPlainText()
    while byte != UInt8(ascii: "\"") {
      hasEscapes = hasEscapes || byte == UInt8(ascii: "\\")
      try readIrregularCharacter()
      skipPlainText()
    }
    position &+= 1
    tape.append(
      Token(kind: kind, hasEscapes: hasEscapes, start: narrow(start), end: narrow(position)))
  }

  /// Advances, eight bytes at a time, to a quote, a backslash, a control or a non-ASCII byte.
  @inline(__always)
  private mutating func skipPlainText() {
    let ones: UInt64 = 0x0101_0101_0101_0101
    while true {
      let word = UnsafeRawPointer(text + position).loadUnaligned(as: UInt64.self).littleEndian
      let quotes = (word ^ (ones &* 0x22)) &- ones
      let backslashes = (word ^ (ones &* 0x5C)) &- ones
      let controls = word &- ones &* 0x20
      let stops = (quotes | backslashes | controls | word) & (ones &* 0x80)
      position &+= stops.trailingZeroBitCount &>> 3
      if stops != 0 { return }
    }
  }

  @inline(never)
  private mutating func readIrregularCharacter() throws(Failure) {
    let lead = byte
    if lead < 0x20 { throw failure(.unclosedString) }
    if lead == UInt8(ascii: "\\") {
      let escape = Escape(startOf: Bytes(.init(start: text + position, count: ByteBuffer.slack)))
      position += escape.length
      if escape.scalar == nil { throw failure(.invalidEscape) }
      return
    }
    guard (0xC2...0xF4).contains(lead) else { throw failure(.notUTF8) }
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    var lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
    var highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
    for _ in 1..<(~lead).leadingZeroBitCount {
      position += 1
      guard byte >= lowest, byte <= highest else { throw failure(.notUTF8) }
      lowest = 0x80
      highest = 0xBF
    }
    position += 1
  }

  private mutating func read(_ word: StaticString, as kind: Token.Kind) throws(Failure)
    -> Token.Kind
  {
    for index in 0..<word.utf8CodeUnitCount {
      guard byte == word.utf8Start[index] else { throw failure(.expectedValue) }
      position += 1
    }
    return kind
  }

  @inline(never)
  private mutating func findDuplicateKey(in object: JSONNode) {
    let keys = object.children
    var seen: Set<String> = []
    let isSimple = keys.enumerated().allSatisfy { $0 < 16 && !$1.token.pointee.hasEscapes }
    let duplicate = keys.first { key in
      guard isSimple else { return !seen.insert(key.string).inserted }
      return keys.contains { $0 - key < 0 && $0.spells(key.content) }
    }
    guard let duplicate else { return }
    duplicateKey = min(duplicateKey ?? .max, duplicate.offset)
  }

  private func narrow(_ number: Int) -> UInt32 { UInt32(truncatingIfNeeded: number) }

  private func failure(_ fault: SyntaxFault) -> Failure {
    Failure(fault: fault, offset: position)
  }
}
