import RefoldReflection

/// Pairs the parts of a value with what they were in the state before, as far as their places and bytes tell.
struct EarlierParts {
  private let plain: Value.Children
  private let masked: Value.Children
  /// How many entries there are now, and were before. A dictionary has two parts to each.
  private let counts: (new: Int, old: Int)
  private let untouched: (start: Int, end: Int)

  init(
    of earlier: MaskingWalk.Earlier, beside parts: Value.Children, hasKeys: Bool, in arena: Arena
  ) {
    plain = earlier.plain.children(in: arena)
    masked =
      earlier.plain.isUntouched(in: earlier.masked) ? plain : earlier.masked.children(in: arena)
    counts = hasKeys ? (parts.count / 2, plain.count / 2) : (parts.count, plain.count)
    untouched = parts.untouchedEnds(in: plain)
  }

  /// Those that may have changed.
  var touchedEntries: Range<Int> { untouched.start..<counts.new - untouched.end }

  subscript(index: Int) -> MaskingWalk.Earlier? {
    let (entry, offset) = index < counts.new ? (index, 0) : (index - counts.new, counts.old)
    let old = entry >= counts.new - untouched.end ? entry + counts.old - counts.new : entry
    return old < counts.old ? (plain[offset + old], masked[offset + old]) : nil
  }
}
