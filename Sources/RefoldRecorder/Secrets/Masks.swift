/// The secrets of one session, each with the text that is written in its place.
///
/// A mask is drawn at random, so it cannot be reversed or matched with another session's.
struct Masks {
  /// A shorter secret would match too much by chance.
  private static let shortestCopy: Int = 8

  private var masks: [String: String] = [:]
  private var taken: Set<String> = []
  /// The long secrets by their first two bytes, longest first.
  private var copies: [[(secret: [UInt8], mask: [UInt8])]] = []
  /// How many spellings of long secrets there are.
  private(set) var copyCount: Int = 0

  func knows(_ secret: String) -> Bool { masks[secret] != nil }

  static func isLong(_ secret: String) -> Bool { secret.count >= shortestCopy }

  /// The same for equal texts, and another for each other text as far as its length allows.
  mutating func mask(for secret: String) -> String {
    if let known = masks[secret] { return known }
    var mask = Self.scrambled(secret)
    for _ in 0..<40 where mask == secret || taken.contains(mask) { mask = Self.scrambled(secret) }
    masks[secret] = mask
    taken.insert(mask)
    guard Self.isLong(secret), mask != secret else { return mask }
    var seen: Set<String> = []
    for (copy, copyMask) in Self.spellings(of: secret, maskedAs: mask)
    where Self.isLong(copy) && seen.insert(copy).inserted {
      noteCopy(copy, maskedAs: copyMask)
    }
    return mask
  }

  private mutating func noteCopy(_ text: String, maskedAs mask: String) {
    if copies.isEmpty { copies = Array(repeating: [], count: 1 << 12) }
    let bytes = Array(text.utf8)
    let bucket = Self.bucket(bytes[0], bytes[1])
    let place = copies[bucket].firstIndex { $0.secret.count < bytes.count } ?? copies[bucket].count
    copies[bucket].insert((bytes, Array(mask.utf8)), at: place)
    copyCount += 1
  }

  /// A secret as apps tidy one: as it is, trimmed, run together, and for digits in groups of four.
  private static func spellings(of secret: String, maskedAs mask: String) -> [(String, String)] {
    typealias Pair = (secret: Character, mask: Character)
    let whole: [Pair] = zip(secret, mask).map { ($0, $1) }
    let untrailed = whole.reversed().drop(while: \.secret.isWhitespace).reversed()
    let joined = whole.filter { !$0.secret.isWhitespace && $0.secret != "-" }
    var spellings: [[Pair]] = [whole, Array(untrailed.drop(while: \.secret.isWhitespace)), joined]
    if joined.allSatisfy(\.secret.isNumber) {
      let groups = stride(from: 0, to: joined.count, by: 4).map { joined[$0...].prefix(4) }
      for separator: Character in [" ", "-"] {
        spellings.append(Array(groups.joined(separator: [(separator, separator)])))
      }
    }
    return spellings.map { (String($0.map(\.secret)), String($0.map(\.mask))) }
  }

  /// The text with each long secret in it masked; `nil` if it has none.
  func maskingCopies(in text: String) -> String? {
    guard copyCount > 0, text.utf8.count >= Self.shortestCopy else { return nil }
    return text.borrowingBytes { bytes in
      var (result, done, index) = ([UInt8](), 0, 0)
      while index + Self.shortestCopy <= bytes.count {
        let rest = bytes.part(index...)
        guard
          let copy = copies[Self.bucket(rest[0], rest[1])].first(where: {
            rest.starts(with: $0.secret)
          })
        else {
          index += 1
          continue
        }
        result += bytes[done..<index] + copy.mask
        index += copy.secret.count
        done = index
      }
      return done == 0 ? nil : String(decoding: result + bytes[done...], as: UTF8.self)
    }
  }

  /// A text of as many characters, each of the same kind. Blanks and hyphens stay.
  private static func scrambled(_ text: String) -> String {
    var random = SeededGenerator(seed: .random(in: 0 ... .max))
    return text.scrambled(keeping: { $0 == "-" }, using: &random)
  }

  private static func bucket(_ first: UInt8, _ second: UInt8) -> Int {
    (Int(first) << 5 ^ Int(second)) & 0xFFF
  }
}
