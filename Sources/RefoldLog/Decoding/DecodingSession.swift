/// Decodes values from one tape at a time, on one thread, and keeps what speeds up the next.
final class DecodingSession {
  let vocabulary: Vocabulary
  /// The outermost value being decoded. Decoders count their index from it.
  @exclusivity(unchecked) private(set) var root: JSONNode
  @exclusivity(unchecked) private(set) var recordSerial: UInt8 = 0
  /// The value that is the action itself, for messages.
  @exclusivity(unchecked) var subject: JSONNode?

  /// What rebuilding values from their layouts keeps between them.
  let builder: BuildState = BuildState()
  /// A date with two readings, which stays an error even if an `init(from:)` swallows it.
  @exclusivity(unchecked) var ambiguousDate: (node: JSONNode, fault: DecodingFault)?
  let flatKeys: FlatKeyJudge = FlatKeyJudge()
  private var nameSets: [ObjectIdentifier: NameSet] = [:]
  /// Key lookup tables for the large objects of the current tape.
  @exclusivity(unchecked) private var keyTables: [JSONNode: [String: JSONNode]] = [:]

  init(vocabulary: Vocabulary, root: JSONNode) {
    self.vocabulary = vocabulary
    self.root = root
  }

  func begin(at root: JSONNode) {
    recordSerial &+= 1
    self.root = root
    if !keyTables.isEmpty { keyTables = [:] }
    flatKeys.doubted = nil
    if ambiguousDate != nil { ambiguousDate = nil }
  }

  func decoder(of node: JSONNode, lenient: Bool) -> ValueDecoder {
    ValueDecoder(
      session: Unretained(self), index: Int32(node - root), recordSerial: recordSerial,
      isLenient: lenient)
  }

  /// Valid while the session is.
  func names(of type: Any.Type) -> Unretained<NameSet> {
    if let known = nameSets[ObjectIdentifier(type)] { return Unretained(known) }
    let names = NameSet(of: type)
    nameSets[ObjectIdentifier(type)] = names
    return Unretained(names)
  }

  func key(_ name: String, inLarge object: JSONNode) -> JSONNode? {
    if let table = keyTables[object] { return table[name] }
    let table = Dictionary(object.children.map { ($0.string, $0) }) { first, _ in first }
    keyTables[object] = table
    return table[name]
  }

  /// The keys that lead from the subject to `node`.
  func path(to node: JSONNode) -> [TapeKey] {
    var path: [TapeKey] = []
    var current = subject ?? root
    while node - current > 0 {
      let found = current.children.enumerated().first { _, child in
        let value = child.kind == .key ? child.value : child
        return node - value < value.span
      }
      guard let (position, child) = found else { break }
      let isKey = child.kind == .key
      current = isKey ? child.value : child
      path.append(
        TapeKey(
          stringValue: isKey ? child.string : "Index \(position)", intValue: isKey ? nil : position,
          tapeIndex: current - root))
      if child == node { break }
    }
    return path
  }

  /// The path to `node` as Swift would write it, without the wrapping that JSON adds.
  func pathText(to node: JSONNode) -> String {
    let subject = subject ?? root
    var text = subject.typeTag.flatMap {
      node == subject || node == $0.value ? nil : $0.value.string
    }
    for key in path(to: node) {
      if let index = key.intValue {
        text = (text ?? "") + "[\(index)]"
      } else if key.tapeIndex == node - root + 1 || !key.isWrapping {
        text = (text.map { $0 + "." } ?? "") + key.stringValue
      }
    }
    return text ?? ""
  }

  /// Where a decoding error happened, and its cause.
  func diagnose(_ error: any Error) -> (node: JSONNode, fault: Fault) {
    let index = tapeIndices(leadingTo: error).last
    let node = index.flatMap { $0 < root.span ? root + $0 : nil } ?? subject ?? root
    let cause = (error as? DecodingError)?.context?.debugDescription ?? String(describing: error)
    return (node, .undecodable(path: pathText(to: node), cause: cause))
  }
}

/// The values on an error's coding path, outermost first.
func tapeIndices(leadingTo error: any Error) -> [Int] {
  (error as? DecodingError)?.context?.codingPath.compactMap { ($0 as? TapeKey)?.tapeIndex } ?? []
}

extension DecodingError {
  var isUnknownCase: Bool {
    if case .unknownCase = context?.underlyingError as? DecodingFault { true } else { false }
  }

  fileprivate var context: Context? {
    switch self {
    case .typeMismatch(_, let context), .valueNotFound(_, let context),
      .keyNotFound(_, let context),
      .dataCorrupted(let context):
      context
    @unknown default: nil
    }
  }
}

/// A step of a coding path, which remembers where on the tape it leads.
struct TapeKey: CodingKey {
  let stringValue: String
  let intValue: Int?
  let tapeIndex: Int

  var isWrapping: Bool {
    ["_0", "payload", "type", FormKey.value, FormKey.fields, FormKey.codable].contains {
      $0.description == stringValue
    }
  }
}

extension TapeKey {
  /// A key that is not on the tape.
  init(missing name: String) {
    self.init(stringValue: name, intValue: nil, tapeIndex: 0)
  }

  init?(stringValue: String) { nil }
  init?(intValue: Int) { nil }
}

extension JSONNode {
  /// Calls `body` with each outermost key under this value that decoding did not ask for.
  func forEachUnreadKey(_ body: (JSONNode) throws -> Void) rethrows {
    var index = 1
    let span = span
    while index < span {
      let node = self + index
      index &+= 1
      guard node.kind == .key, !node.isRead else { continue }
      try body(node)
      index &+= node.value.span
    }
  }
}
