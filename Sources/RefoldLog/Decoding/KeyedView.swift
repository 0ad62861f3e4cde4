/// The keys and values that a keyed container presents.
struct KeyedView {
  enum Shape: Equatable {
    /// The object's own.
    case object
    /// The object's own, with `_0`, `_1`… standing in for labels that it lacks.
    case labels
    /// One key, the case with this index, whose value is the one being decoded.
    case oneCase(Int16)
    /// Whatever key is asked for has the value being decoded.
    case sole
    case empty
  }

  let decoder: ValueDecoder
  let shape: Shape

  /// A decoder of the value for a key, which then counts as read.
  func value(for name: String, in keys: Unretained<NameSet>) throws -> ValueDecoder? {
    switch shape {
    case .sole: return decoder
    case .empty: return nil
    case .oneCase(let index):
      return keys.use { $0.names[Int(index)] == name } ? decoder : nil
    case .object, .labels:
      guard let key = try key(name, in: keys) else { return nil }
      var value = try value(under: key)
      // An `init(from:)` may try one type after another for a key, and a lenient first try would
      // take a value that was meant for the second.
      if decoder.isLenient, shape == .object, keys.use({ $0.isEnum }) {
        value.isLenient = key.value.needsLeniency
      }
      return value
    }
  }

  /// As `value(for:in:)`, for the name at this place.
  @inline(__always)
  func value(at index: Int, in keys: Unretained<NameSet>) throws -> ValueDecoder? {
    guard shape == .object || shape == .labels, decoder.presence == .value,
      let key = decoder.node.key(keys.use { $0.spelling(at: index) })
    else { return try value(for: keys.object.names[index], in: keys) }
    return try value(under: key)
  }

  func contains(_ name: String, in keys: Unretained<NameSet>) -> Bool {
    do {
      guard shape == .object || shape == .labels else {
        return try value(for: name, in: keys) != nil
      }
      return try key(name, in: keys) != nil
    } catch {
      // Asking for the value then gives the error.
      return true
    }
  }

  /// The object's keys, less any that cannot be among `keys`.
  func names(in keys: Unretained<NameSet>) -> [String] {
    keys.use { keys in
      var names: [String] = []
      for key in decoder.visibleKeys where !keys.isEnum || keys.index(of: key) != nil {
        if decoder.presence != .flat || !key.isMetadataKey { names.append(key.string) }
      }
      return names
    }
  }

  func missing(_ key: any CodingKey) -> DecodingError {
    guard shape == .object || shape == .labels else {
      return .keyNotFound(key, decoder.context(.missingPayload))
    }
    var unread: [String] { decoder.visibleKeys.filter { !$0.isRead }.prefix(100).map(\.string) }
    return .keyNotFound(key, decoder.context(.missingKey(key.stringValue, among: unread)))
  }

  @inline(__always)
  private func value(under key: JSONNode) throws -> ValueDecoder {
    if decoder.presence == .flat, key.isMetadataKey {
      throw decoder.moved(to: key.value).corrupted(.reservedKey(key.string))
    }
    key.isRead = true
    return decoder.moved(to: key.value)
  }

  private func key(_ name: String, in keys: Unretained<NameSet>) throws -> JSONNode? {
    if let key = key(name) { return key }
    if shape == .labels, let place = keys.object.names.firstIndex(of: name),
      let key = key("_\(place)")
    {
      return key
    }
    return try key(spelledLike: name, in: keys.object)
  }

  /// The key that is `name` in another letter case, as `user_id` is `userID`, and no other of `keys`.
  private func key(spelledLike name: String, in keys: NameSet) throws -> JSONNode? {
    guard let initial = name.utf8.first, !keys.names.isEmpty, !decoder.isByFields else {
      return nil
    }
    var found: JSONNode?
    // Every nil that `Codable` left out comes this way, so most keys are ruled out by their first letter.
    for key in decoder.visibleKeys where key.content.first.map(initial.mayBeginLike) == true {
      guard let index = keys.index(ofSomethingLike: key, renames: [:]), keys.names[index] == name,
        decoder.presence != .flat || !key.isMetadataKey
      else { continue }
      if let found { throw decoder.corrupted(.twoKeys(found.string, key.string, field: name)) }
      found = key
    }
    return found
  }

  private func key(_ name: String) -> JSONNode? {
    let object = decoder.node
    var found: JSONNode?
    if object.span > 128, object.children.dropFirst(32).contains(where: { _ in true }) {
      found = decoder.withSession { $0.key(name, inLarge: object) }
    } else {
      found = name.borrowingBytes { object.key($0) }
    }
    return decoder.presence == .flat && found == object.typeTag ? nil : found
  }
}

extension UInt8 {
  /// False proves that two names with these first bytes are not spellings of each other.
  fileprivate func mayBeginLike(_ other: UInt8) -> Bool {
    func isLetter(_ byte: UInt8) -> Bool { (byte | 0x20) &- UInt8(ascii: "a") < 26 }
    return self | 0x20 == other | 0x20 || !isLetter(self) || !isLetter(other)
  }
}
