/// Structural equality and order, which never call a type's own `==` or `<`.
///
/// The order is the same in every process. It is what sorts sets and dictionaries for output.
package struct Comparison {
  let arena: Arena
  /// Where only equality matters, a difference need not be given its direction.
  private let needsOrder: Bool

  package static func areSame(_ a: Value, _ b: Value, in arena: Arena)
    -> Bool
  {
    Comparison(arena: arena, needsOrder: false).compare(a, b) == 0
  }

  /// Negative, zero or positive, as `a` sorts before, with or after `b`.
  static func order(_ a: Value, _ b: Value, in arena: Arena) -> Int {
    Comparison(arena: arena, needsOrder: true).compare(a, b)
  }

  private func compare(_ a: Value, _ b: Value) -> Int {
    guard a.layout == b.layout else { return needsOrder ? order(a.layout, b.layout) : 1 }
    if a.hasSameBytes(as: b) { return 0 }
    if a.needsFreshStack { return Stack.onFresh { compare(a, b) } }
    switch a.kind {
    case .leaf(let leaf):
      return compare(a, b, as: leaf)
    case .record, .object:
      for index in a.layout.fields.indices {
        let result = compare(a.field(index), b.field(index))
        if result != 0 { return result }
      }
      return 0
    case .optional:
      return compareIfPresent(a.wrapped, b.wrapped)
    case .enumeration:
      guard a.tag == b.tag else {
        return needsOrder ? order(a.caseName.string, b.caseName.string) : 1
      }
      return compareIfPresent(a.payload(in: arena), b.payload(in: arena))
    case .dynamic:
      return compare(a.opened(in: arena), b.opened(in: arena))
    case .array:
      let (first, second) = (a.elements(in: arena), b.elements(in: arena))
      if !needsOrder, first.count != second.count { return 1 }
      for index in 0..<min(first.count, second.count) {
        let result = compare(first[index], second[index])
        if result != 0 { return result }
      }
      return sign(first.count, second.count)
    case .set, .dictionary, .orderedDictionary:
      return compareEntries(a, b)
    case .reference:
      return sign(a.tag, b.tag)
    case .opaque, .mirrored, .unreadable:
      return 0
    }
  }

  private func compareIfPresent(_ a: Value?, _ b: Value?) -> Int {
    guard let a, let b else { return sign(a == nil ? 0 : 1, b == nil ? 0 : 1) }
    return compare(a, b)
  }

  private func compareEntries(_ a: Value, _ b: Value) -> Int {
    let counts = (a.elements(in: arena).count, b.elements(in: arena).count)
    guard counts.0 == counts.1 else { return sign(counts.0, counts.1) }
    for (first, second) in zip(
      a.shownEntries(in: arena), b.shownEntries(in: arena))
    {
      var result = compare(first.key, second.key)
      if result == 0, a.kind.hasKeys { result = compare(first.value, second.value) }
      if result != 0 { return result }
    }
    return 0
  }

  private func compare(_ a: Value, _ b: Value, as leaf: Leaf) -> Int {
    switch leaf {
    case .bool: sign(a.bool ? 1 : 0, b.bool ? 1 : 0)
    case .signed: sign(a.signed, b.signed)
    case .unsigned: sign(a.unsigned, b.unsigned)
    case .double: order(a.double, b.double)
    case .float: order(Double(a.float), Double(b.float))
    case .decimal: compareDecimals(a, b)
    case .date:
      order(a.date.timeIntervalSinceReferenceDate + 0, b.date.timeIntervalSinceReferenceDate + 0)
    case .uuid: a.bytes.order(relativeTo: b.bytes)
    case .data: a.data.borrowing { first in b.data.borrowing(first.order) }
    case .duration: sign(a.slot.load(as: Duration.self), b.slot.load(as: Duration.self))
    case .string, .text, .symbol, .json, .wideNumber: order(a.string, b.string)
    }
  }

  private func compareDecimals(_ a: Value, _ b: Value) -> Int {
    if let first = a.trimmedDecimal, let second = b.trimmedDecimal {
      if first == second { return 0 }
      if !needsOrder { return 1 }
    }
    let (a, b) = (a.decimal, b.decimal)
    if a.isNaN || b.isNaN { return sign(a.isNaN ? 1 : 0, b.isNaN ? 1 : 0) }
    return a == b ? 0 : needsOrder && a < b ? -1 : 1
  }

  /// Every NaN is the same value, and the two zeros are not.
  private func order(_ a: Double, _ b: Double) -> Int {
    if a.isNaN || b.isNaN { return sign(a.isNaN ? 1 : 0, b.isNaN ? 1 : 0) }
    return a == b ? sign(b.sign.rawValue, a.sign.rawValue) : sign(a, b)
  }

  /// By bytes: `String`'s own `==` takes differently composed accents for equal.
  private func order(_ a: String, _ b: String) -> Int {
    a.borrowingBytes { first in b.borrowingBytes(first.order) }
  }

  private func order(_ a: Layout, _ b: Layout) -> Int {
    func description(_ layout: Layout) -> String {
      let labels = layout.fields.map(\.name.string) + layout.cases.map(\.name.string)
      return ([qualifiedName(of: layout.type)] + labels).joined(separator: " ")
    }
    let result = order(description(a), description(b))
    return result != 0 ? result : sign(a.storage.hashValue, b.storage.hashValue)
  }

  private func sign<T: Comparable>(_ a: T, _ b: T) -> Int {
    a < b ? -1 : b < a ? 1 : 0
  }
}
