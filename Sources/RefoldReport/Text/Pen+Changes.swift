extension Pen {
  /// Bytes of one value past which it is cut.
  var valueLimit: Int? { style.isFull ? nil : 160 }

  /// `selectedTo.id: "2" → "1"`
  package func write(_ change: Change, using arena: Arena) {
    output.append(path: change.path, using: arena)
    output.append(": ")
    writeOperation(of: change, using: arena)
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
    case .move(let origin):
      paint(.yellow) {
        guard case .element(let place) = change.path.last, place.index != origin.index else {
          return output.append("moved past others, which leaves it at the same index")
        }
        output.append("moved from [")
        output.append(integer: origin.index)
        output.append("]")
      }
    case .replace(let old, let new):
      writeReplacement(of: old, by: new, using: arena)
    }
  }

  package func write(_ operand: Operand, using arena: Arena) {
    switch operand {
    case .null: output.append("nil")
    case .enumCase(let name): write("." + name)
    case .value(let value): output.append(value, using: arena, limit: valueLimit)
    case .bool(let bool): output.append(arena.store(bool), using: arena)
    case .decimal(let number): output.append(arena.store(number), using: arena)
    case .real(let number): output.append(arena.store(number), using: arena)
    case .string(let string), .actionName(let string):
      output.append(arena.store(string), using: arena, limit: valueLimit)
    case .date(let date): output.append(arena.store(date), using: arena)
    }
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
    var sides = [old, new].map { spelled($0, exactly: false, using: arena) }
    if sides[0].borrowing({ first in sides[1].borrowing { Self.lookAlike(first, $0) } }) {
      sides = [old, new].map { spelled($0, exactly: true, using: arena) }
    }
    // Two leaves differ only between their common ends. Other values differ from their first word.
    let isLeaf = [old, new].allSatisfy {
      if case .leaf = $0.unwrapped(in: arena)?.kind { true } else { false }
    }
    let prefix = zip(sides[0], sides[1]).prefix { $0 == $1 }.count
    let suffix = zip(sides[0][prefix...].reversed(), sides[1][prefix...].reversed()).prefix {
      $0 == $1
    }.count
    for (side, color) in zip(sides, [Color.red, .green]) {
      if color == .green { output.append(" → ") }
      let end = isLeaf ? side.count - suffix + 24 : prefix + (valueLimit ?? 0)
      paint(color) {
        write(side, from: style.isFull ? 0 : prefix - 24, to: style.isFull ? .max : end)
      }
    }
  }

  private func spelled(_ value: Value, exactly isExact: Bool, using arena: Arena) -> [UInt8] {
    let buffer = ByteBuffer()
    buffer.append(value, using: arena, isExact: isExact)
    return buffer.array
  }

  /// Writes part of some text, with an ellipsis for each end that is worth cutting.
  private func write(_ text: [UInt8], from start: Int, to end: Int) {
    text.borrowing { bytes in
      let first = start < 8 ? 0 : bytes.scalarBoundary(atOrBefore: start)
      let last = end > bytes.count - 8 ? bytes.count : bytes.scalarBoundary(atOrBefore: end)
      if first > 0 { output.append("…") }
      output.append(bytes.part(first..<last))
      if last < bytes.count { output.append("…") }
    }
  }

  @inline(__always)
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
