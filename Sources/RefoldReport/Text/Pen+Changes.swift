extension Pen {
  /// Bytes of one value past which it is cut.
  var valueLimit: Int? { style.isFull ? nil : 160 }

  /// `selectedTo.id: "2" → "1"`
  package func write(_ change: Change, using arena: Arena) {
    write(path: change.path, using: arena)
    output.append(": ")
    writeOperation(of: change, using: arena)
  }

  /// A very long path loses its middle.
  func write(path: BorrowedArray<PathStep>, using arena: Arena) {
    guard path.count > StatePath.longestShown, !style.isFull else {
      return output.append(path: path, using: arena)
    }
    write(StatePath(path, using: arena).brief)
  }

  func writeOperation(of change: Change, using arena: Arena) {
    switch change.operation {
    case .add(let value):
      paint(.green) {
        output.append("added ")
        output.append(value, using: arena, limit: valueLimit)
      }
    case .remove(let value):
      paint(.red) {
        output.append("removed ")
        output.append(value, using: arena, limit: valueLimit)
      }
    case .move(let origin, let index):
      paint(.yellow) {
        guard index != origin.index else {
          return output.append("moved past others, which leaves it at the same index")
        }
        output.append("moved from [")
        output.append(integer: origin.index)
        output.append("]")
        if case .pair = change.path.last { write(" to [\(index)]") }
      }
    case .replace(let old, let new):
      writeReplacement(of: old, by: new, using: arena)
    }
  }

  /// A value on one line, cut if it is long.
  package func write(_ value: Value, using arena: Arena) {
    output.append(value, using: arena, limit: valueLimit)
  }

  /// Two values that differ, each cut but not where they do, and spelled so that they look different.
  package func contrasted(_ old: Value, _ new: Value, using arena: Arena) -> (
    old: String, new: String
  ) {
    // More context than is shown, so that each end still has something to cut.
    let (old, new) = style.isFull ? (old, new) : old.narrowed(against: new, context: 256, in: arena)
    var sides = [old, new].map { spelled($0, exactly: false, using: arena) }
    if sides[0].borrowing({ first in sides[1].borrowing { Self.lookAlike(first, $0) } }) {
      sides = [old, new].map { spelled($0, exactly: true, using: arena) }
    }
    // Two leaves differ only between their common ends. Other values differ from their first word.
    let isLeaf = [old, new].allSatisfy {
      if case .leaf = $0.unwrapped(in: arena)?.kind { true } else { false }
    }
    let splice = sides[0].borrowing { first in sides[1].borrowing { Splice(from: first, to: $0) } }
    let (prefix, suffix) = (splice.prefixCount, splice.suffixCount)
    let texts = sides.map { side in
      guard let valueLimit, sides.contains(where: { $0.count > valueLimit }) else {
        return String(decoding: side, as: UTF8.self)
      }
      return Self.cut(
        side, from: prefix - 24, to: isLeaf ? side.count - suffix + 24 : prefix + valueLimit)
    }
    return (texts[0], texts[1])
  }

  private func writeReplacement(of old: Value, by new: Value, using arena: Arena) {
    let start = output.count
    var (first, second) = (0..<0, 0..<0)
    var isWhole = true
    paint(.red) {
      first = written { isWhole = output.append(old, using: arena, limit: valueLimit) }
    }
    output.append(" → ")
    paint(.green) {
      second = written { isWhole = output.append(new, using: arena, limit: valueLimit) && isWhole }
    }
    if isWhole, !Self.lookAlike(output.bytes.part(first), output.bytes.part(second)) { return }

    output.truncate(to: start)
    let sides = contrasted(old, new, using: arena)
    paint(.red) { write(spelled: sides.old) }
    output.append(" → ")
    paint(.green) { write(spelled: sides.new) }
  }

  private func spelled(_ value: Value, exactly isExact: Bool, using arena: Arena) -> [UInt8] {
    let buffer = ByteBuffer()
    buffer.append(value, using: arena, isExact: isExact)
    return buffer.array
  }

  /// Part of some text, with an ellipsis for each end that is worth cutting.
  private static func cut(_ text: [UInt8], from start: Int, to end: Int) -> String {
    text.borrowing { bytes in
      let first = start < 8 ? 0 : bytes.scalarBoundary(atOrBefore: start)
      let last = end > bytes.count - 8 ? bytes.count : bytes.scalarBoundary(atOrBefore: end)
      return (first > 0 ? "…" : "") + bytes.part(first..<last).string
        + (last < bytes.count ? "…" : "")
    }
  }

  private func written(_ body: () -> Void) -> Range<Int> {
    let start = output.count
    body()
    return start..<output.count
  }

  /// Equal, or the same characters composed differently.
  private static func lookAlike(_ a: Bytes, _ b: Bytes) -> Bool {
    for (first, second) in zip(a, b) where first != second {
      if first < 0x80, second < 0x80 { return false }
      return a.string == b.string
    }
    return a.count == b.count
  }
}
