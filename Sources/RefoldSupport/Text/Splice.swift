/// What two runs of bytes have in common at their ends. Between those lies the edit that turns one into the other.
package struct Splice {
  /// A shorter text is best written whole.
  package static let shortestText: Int = 256

  package let prefixCount: Int
  package let suffixCount: Int

  package init(from old: Bytes, to new: Bytes) {
    prefixCount = old.commonCount(with: new)
    suffixCount = old.part(prefixCount...).commonCount(with: new.part(prefixCount...), atEnd: true)
  }

  /// A splice that splits no character's bytes, and keeps some context on each side.
  package init(fromText old: Bytes, to new: Bytes, context: Int = 0) {
    let exact = Splice(from: old, to: new)
    prefixCount = old.scalarBoundary(atOrBefore: max(0, exact.prefixCount - context))
    var end = min(old.count, old.count - exact.suffixCount + context)
    while end < old.count, UTF8.isContinuation(old[end]) { end += 1 }
    suffixCount = old.count - end
  }

  /// The part of the old bytes that goes, or of the new ones that comes.
  package func middle(of bytes: Bytes) -> Bytes {
    bytes.part(prefixCount..<bytes.count - suffixCount)
  }

  /// Whether it is worth writing in place of two whole texts.
  package var isWorthwhile: Bool { prefixCount + suffixCount >= Self.shortestText }
}

extension BorrowedArray<UInt8> {
  /// How many bytes the two begin, or end, with alike.
  package func commonCount(with other: Bytes, atEnd: Bool = false) -> Int {
    let limit = Swift.min(count, other.count)
    func block(_ bytes: Bytes, after skipped: Int, size: Int) -> Bytes {
      let start = atEnd ? bytes.count - skipped - size : skipped
      return bytes.part(start..<start + size)
    }
    var common = 0
    for size in sequence(first: 1024, next: { $0 > 1 ? $0 / 32 : nil }) {
      while common + size <= limit,
        block(self, after: common, size: size).order(
          relativeTo: block(other, after: common, size: size)) == 0
      {
        common += size
      }
    }
    return common
  }
}

extension String {
  /// `nil` unless `old` is there, so many bytes of UTF-8 in.
  package func splicing(_ new: String, inPlaceOf old: String, at start: Int) -> String? {
    var text = Array(utf8)
    guard (0...text.count).contains(start), text[start...].starts(with: old.utf8) else {
      return nil
    }
    text.replaceSubrange(start..<start + old.utf8.count, with: new.utf8)
    return String(decoding: text, as: UTF8.self)
  }
}
