/// 128 bits that stand for a value, the same in every process.
///
/// Among a billion values, the chance that two share one is below one in a hundred billion billion.
package struct Fingerprint: Hashable, Codable, BitwiseCopyable, Sendable {
  package private(set) var first: UInt64 = 0x243F_6A88_85A3_08D3
  package private(set) var second: UInt64 = 0x1319_8A2E_0370_7344

  package init() {}

  package mutating func add(word: UInt64) {
    @inline(__always)
    func folded(_ a: UInt64, _ b: UInt64) -> UInt64 {
      let (high, low) = a.multipliedFullWidth(by: b)
      return high ^ low
    }
    (first, second) = (
      folded(first ^ word, 0x9E37_79B9_7F4A_7C15) &+ second,
      folded(second ^ word, 0xD1B5_4A32_D192_ED03) ^ first
    )
  }

  /// Adds a value in live memory.
  package mutating func add(_ live: Value, using arena: Arena, numbering: Numbering)
    throws(ReflectionError)
  {
    guard live.layout.mayHoldReference else { return add(live, arena) }
    add(try arena.capture(live, numbering: numbering), arena)
  }

  private mutating func add(_ value: Value, _ arena: Arena) {
    if Stack.isLow { return Stack.onFresh { add(value, arena) } }
    switch value.kind {
    case .leaf(let leaf):
      add(value, as: leaf, arena)
    case .record, .object:
      for index in value.layout.fields.indices {
        let field = value.field(index)
        if value.layout.isImprovised { add(value.layout.fields[index].name.json) }
        if case .leaf(let leaf) = field.kind {
          add(field, as: leaf, arena)
        } else {
          add(field, arena)
        }
      }
    case .optional:
      let wrapped = value.wrapped
      add(word: wrapped == nil ? 0 : 1)
      if let wrapped { add(wrapped, arena) }
    case .enumeration:
      if value.layout.isImprovised { add(value.caseName.json) } else { add(count: value.tag) }
      if let payload = value.payload(in: arena) { add(payload, arena) }
    case .dynamic:
      add(value.dynamicTypeName(in: arena).json)
      add(value.opened(in: arena), arena)
    case .array, .set, .dictionary, .orderedDictionary:
      addEntries(of: value, arena)
    case .reference:
      add(count: value.tag)
    case .opaque, .mirrored, .unreadable:
      break
    }
  }

  @inline(never)
  private mutating func addEntries(of value: Value, _ arena: Arena) {
    let (keys, values) = value.entries(in: arena)
    let (hasKeys, isOrdered) = (
      value.kind.hasKeys, value.kind == .array || value.kind == .orderedDictionary
    )
    add(count: values.count)
    var sum: (UInt64, UInt64) = (0, 0)
    for index in values.indices {
      var entry = isOrdered ? self : Fingerprint()
      if hasKeys { entry.add(keys[index], arena) }
      entry.add(values[index], arena)
      if isOrdered { self = entry } else { sum = (sum.0 &+ entry.first, sum.1 &+ entry.second) }
    }
    guard !isOrdered else { return }
    add(word: sum.0)
    add(word: sum.1)
  }

  @inline(__always)
  private mutating func add(_ value: Value, as leaf: Leaf, _ arena: Arena) {
    switch leaf {
    case .bool: add(word: value.bool ? 1 : 0)
    case .signed, .unsigned, .float, .double, .date: add(word: value.unsigned)
    default: addWide(value, as: leaf, arena)
    }
  }

  @inline(never)
  private mutating func addWide(_ value: Value, as leaf: Leaf, _ arena: Arena) {
    if leaf == .uuid || leaf == .duration { return add(value.bytes) }
    if leaf == .decimal, let small = value.trimmedDecimal {
      add(word: small.low)
      return add(count: small.exponent << 1 | (small.isNegative ? 1 : 0))
    }
    if leaf == .data { return Array(value.data).borrowing { add($0) } }
    (leaf == .string
      ? value.string : ByteBuffer.string { $0.append(value, as: leaf, escaping: .json) })
      .borrowingBytes { add($0) }
  }

  private mutating func add(count: Int) {
    add(word: UInt64(truncatingIfNeeded: count))
  }

  private mutating func add(_ bytes: Bytes) {
    add(count: bytes.count)
    var word: UInt64 = 0
    for (index, byte) in bytes.memory.enumerated() {
      word = word &<< 8 | UInt64(byte)
      if index & 7 == 7 { add(word: word) }
    }
    add(word: word)
  }
}
