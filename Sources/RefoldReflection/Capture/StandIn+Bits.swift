extension StandIn {
  /// What to show of a noncopyable value, such as a `Mutex` or an `Atomic`, of which only the bytes are known.
  ///
  /// Some of those may be padding, which differs from run to run. So each word is shown by how far it
  /// has moved since it was first seen. A word that could be an address is left out.
  static func symbol(forBits bits: UnsafeRawBufferPointer, numbering: Numbering) -> PartialSymbol {
    let words = stride(from: 0, to: bits.count, by: 8).map { start in
      bits[start...].prefix(8).reversed().reduce(Int64(0)) { $0 &<< 8 | Int64($1) }
    }
    // A free lock and one word after it: there is no padding to fear.
    if bits.count == 16, words[0] & 0xFFFF_FFFF == 0, !mayBeAddress(words[1]) {
      return PartialSymbol(description: "<bits: \(words[1])>")
    }
    let first = numbering.firstWords(at: Int(bitPattern: bits.baseAddress), now: words)
    let moves = zip(first, words).map(steadyMove)
    guard moves.contains(where: { $0 != 0 }) else { return PartialSymbol(description: "<bits>") }
    let spelled = moves.map { ($0 > 0 ? "+" : "") + String($0) }.joined(separator: ", ")
    return PartialSymbol(description: "<bits moved by \(spelled)>")
  }

  /// How far a word has moved, or 0 where that could differ from run to run.
  private static func steadyMove(from old: Int64, to new: Int64) -> Int64 {
    let move = new &- old
    // Padding may hold a stale address, whose low bytes a small value then moves. Two real addresses
    // differ by a multiple of 16 if both are on the heap, and otherwise by far more than this.
    if move % 16 != 0, move.magnitude < 1 << 12 { return move }
    return mayBeAddress(old) || mayBeAddress(new) ? 0 : move
  }

  /// A string keeps flags in the top byte of its address.
  private static func mayBeAddress(_ word: Int64) -> Bool {
    let flags = UInt8(truncatingIfNeeded: word >> 56)
    let isSmallString = flags & 0x20 != 0
    // A literal's text may begin at any byte.
    let isAligned = flags != 0 || word & 7 == 0
    return !isSmallString && isAligned && (1 << 32..<1 << 48).contains(word & (1 << 56 - 1))
  }
}
