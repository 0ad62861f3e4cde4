/// 128 bits that stand for a value, the same in every process.
///
/// Among a billion values, the chance that two share one is below one in a hundred billion billion.
package struct Fingerprint: Hashable, Codable, BitwiseCopyable, Sendable {
  package private(set) var first: UInt64 = 0x243F_6A88_85A3_08D3
  package private(set) var second: UInt64 = 0x1319_8A2E_0370_7344

  package init() {}

  package mutating func add(word: UInt64) {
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
    add(
      live.layout.mayHoldReference ? try arena.capture(live, numbering: numbering) : live,
      Walk(arena: arena, isSteady: false))
  }

  /// Adds a captured value without its dates and UUIDs, nor the symbols and references that may spell one.
  ///
  /// Those are what a reducer makes afresh in each run, so two honest runs agree in the rest.
  package mutating func addSteadyParts(of value: Value, using arena: Arena) {
    add(value, Walk(arena: arena, isSteady: true))
  }

  /// As for a value. Indices are left out, since a fresh key can sort anywhere.
  package mutating func addSteadyParts(of changes: Changes, using arena: Arena) {
    addInAnyOrder(changes) { entry, change in
      for case .field(let name) in change.path { entry.add(name.json) }
      entry.add(Bytes(change.operation.name))
      switch change.operation {
      case .add(let value), .remove(let value), .replace(_, let value):
        entry.addSteadyParts(of: value, using: arena)
      case .move: break
      }
    }
  }

  private struct Walk {
    let arena: Arena
    let isSteady: Bool
  }

  private mutating func add(_ value: Value, _ walk: Walk) {
    if value.needsFreshStack { return Stack.onFresh { add(value, walk) } }
    switch value.kind {
    case .leaf(let leaf):
      add(value, as: leaf, walk)
    case .record, .object:
      for index in value.layout.fields.indices {
        let field = value.field(index)
        if value.layout.isImprovised { add(value.layout.fields[index].name.json) }
        if case .leaf(let leaf) = field.kind {
          add(field, as: leaf, walk)
        } else {
          add(field, walk)
        }
      }
    case .optional:
      let wrapped = value.wrapped
      add(word: wrapped == nil ? 0 : 1)
      if let wrapped { add(wrapped, walk) }
    case .enumeration:
      if value.layout.isImprovised { add(value.caseName.json) } else { add(count: value.tag) }
      if let payload = value.payload(in: walk.arena) { add(payload, walk) }
    case .dynamic:
      add(value.dynamicTypeName(in: walk.arena).json)
      add(value.opened(in: walk.arena), walk)
    case .array, .set, .dictionary, .orderedDictionary:
      addEntries(of: value, walk)
    case .reference:
      if !walk.isSteady { add(count: value.tag) }
    case .opaque, .mirrored, .unreadable:
      break
    }
  }

  private mutating func addEntries(of value: Value, _ walk: Walk) {
    let (keys, values) = value.entries(in: walk.arena)
    let hasKeys = value.kind.hasKeys
    func add(to fingerprint: inout Fingerprint, entryAt index: Int) {
      if hasKeys { fingerprint.add(keys[index], walk) }
      fingerprint.add(values[index], walk)
    }
    self.add(count: values.count)
    guard value.kind == .array || value.kind == .orderedDictionary else {
      return addInAnyOrder(values.indices, each: add)
    }
    for index in values.indices { add(to: &self, entryAt: index) }
  }

  private mutating func addInAnyOrder<Item>(
    _ items: some Sequence<Item>, each add: (inout Fingerprint, Item) -> Void
  ) {
    var sum: (UInt64, UInt64) = (0, 0)
    for item in items {
      var entry = Fingerprint()
      add(&entry, item)
      sum = (sum.0 &+ entry.first, sum.1 &+ entry.second)
    }
    self.add(word: sum.0)
    self.add(word: sum.1)
  }

  private mutating func add(_ value: Value, as leaf: Leaf, _ walk: Walk) {
    switch leaf {
    case .bool: add(word: value.bool ? 1 : 0)
    case .date where walk.isSteady, .uuid where walk.isSteady, .symbol where walk.isSteady: break
    case .signed, .unsigned, .float, .double, .date: add(word: value.unsigned)
    case .decimal, .string, .uuid, .data, .duration, .text, .symbol, .json, .wideNumber:
      addWide(value, as: leaf)
    }
  }

  private mutating func addWide(_ value: Value, as leaf: Leaf) {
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
