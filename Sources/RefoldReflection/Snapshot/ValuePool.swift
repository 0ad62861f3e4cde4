/// Numbered copies of a few live values, which can be put back where they came from.
package final class ValuePool {
  private struct Part {
    let live: UnsafeMutableRawPointer
    let offset: Int
    let size: Int
    /// `nil` for a type whose bytes are all there is to it.
    let operations: (any TypeOperations.Type)?
  }

  private let memory: Arena = Arena()
  private let stride: Int
  @exclusivity(unchecked) private var parts: PlainList<Part> = PlainList()
  @exclusivity(unchecked) private var copies:
    PlainList<(address: UnsafeMutableRawPointer, isInUse: Bool)> = PlainList()
  @exclusivity(unchecked) private var unused: PlainList<Int32> = PlainList()

  /// - Parameter values: Views of memory that outlasts the pool.
  package init(of values: [Value]) {
    var size = 0
    for value in values {
      let layout = value.layout
      size += -size & (layout.details.alignment - 1)
      parts.append(
        Part(
          live: value.slot.address, offset: size, size: layout.size,
          operations: layout.details.isTrivial ? nil : layout.operations))
      size += layout.size
    }
    stride = size
  }

  deinit {
    for index in 0..<copies.count where copies[index].isInUse { release(Int32(index)) }
  }

  /// Returns the copy's number.
  package func save() -> Int32 {
    if unused.count == 0 {
      unused.append(Int32(copies.count))
      copies.append((memory.allocate(stride, alignment: 16), false))
    }
    let number = unused[unused.count - 1]
    unused.truncate(to: unused.count - 1)
    copies[Int(number)].isInUse = true
    for part in parts.elements {
      Self.copy(part, from: part.live, to: copies[Int(number)].address + part.offset)
    }
    return number
  }

  package func restore(_ number: Int32) {
    for part in parts.elements {
      part.operations?.destroy(at: part.live)
      Self.copy(part, from: copies[Int(number)].address + part.offset, to: part.live)
    }
  }

  package func release(_ number: Int32) {
    for part in parts.elements {
      part.operations?.destroy(at: copies[Int(number)].address + part.offset)
    }
    copies[Int(number)].isInUse = false
    unused.append(number)
  }

  private static func copy(
    _ part: Part, from source: UnsafeRawPointer, to target: UnsafeMutableRawPointer
  ) {
    guard let operations = part.operations else {
      return target.copyMemory(from: source, byteCount: part.size)
    }
    operations.copy(from: source, to: target)
  }
}

extension Layout {
  /// Whether every value of the type is independent of its copies.
  package var isAlwaysCopyable: Bool {
    traits.isDisjoint(with: [.sharedStorage, .hiddenReference, .blindSpot])
  }
}
