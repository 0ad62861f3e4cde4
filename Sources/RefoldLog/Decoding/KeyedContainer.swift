/// Presents `Members` to a `Decodable` type, under its own keys.
struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  private let members: Members
  private let keys: Unmanaged<NameSet>
  private let singleKeys: UnsafeMutablePointer<[Key]?>

  init(members: Members) {
    self.members = members
    self.keys = members.place.withSession { $0.names(of: Key.self) }
    self.singleKeys = keys.takeUnretainedValue().singleKeyArrays()
  }

  var codingPath: [any CodingKey] { members.place.codingPath }

  var allKeys: [Key] {
    let node = members.place.node
    switch members.view {
    case .empty: return []
    case .sole: return singleKey(at: 0)
    case .oneCase(let index): return singleKey(at: Int(index))
    case .object, .labels:
      if node.span > 1, (node + 2).span + 2 == node.span, members.place.form == .value,
        let index = keys._withUnsafeGuaranteedRef({ $0.index(of: node + 1) })
      {
        return singleKey(at: index)
      }
      let names = members.names(in: keys)
      return names.isEmpty ? [] : makeKeys(names)
    }
  }

  func contains(_ key: Key) -> Bool {
    members.contains(key.stringValue, in: keys)
  }

  func decodeNil(forKey key: Key) throws -> Bool {
    try place(for: key).decodeNil()
  }

  func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T {
    let place = try place(for: key)
    do {
      return try place.decode(type)
    } catch {
      // If the caller swallows this and no other type fits, the value is lost, which earns a warning.
      if members.view == .object { place.introducer?.isRead = false }
      throw error
    }
  }

  func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T? {
    guard let place = try members.value(for: key.stringValue, in: keys) else { return nil }
    if place.role == .soleValue, place.form == .flat {
      return try place.decodeFlatValueIfPresent(type)
    }
    return place.decodeNil() ? nil : try place.decode(type)
  }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 {
    try place(for: key).integer(type)
  }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 {
    try place(for: key).integer(type)
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  {
    let place = try place(for: key)
    if !place.isLenient, place.isMisshapenPayload(keyedBy: type) {
      throw place.corrupted(.missingPayload)
    }
    return try place.container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try place(for: key).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder { try decoder(for: "super") }

  func superDecoder(forKey key: Key) throws -> any Decoder { try decoder(for: key.stringValue) }

  @inline(__always)
  private func place(for key: Key) throws -> Place {
    guard let place = try members.value(for: key.stringValue, in: keys) else {
      throw members.missing(key)
    }
    return place
  }

  /// As in `JSONDecoder`, a key that is not there reads as null.
  private func decoder(for name: String) throws -> any Decoder {
    var absent = members.place
    absent.form = .absent
    return try members.value(for: name, in: keys) ?? absent
  }

  @inline(never)
  private func makeKeys(_ names: [String]) -> [Key] {
    names.compactMap(Key.init(stringValue:))
  }

  @inline(__always)
  private func singleKey(at index: Int) -> [Key] {
    let slot = singleKeys + index
    return slot.pointee ?? fill(slot, at: index)
  }

  @inline(never)
  private func fill(_ slot: UnsafeMutablePointer<[Key]?>, at index: Int) -> [Key] {
    let array: [Key] = makeKeys([keys.takeUnretainedValue().names[index]])
    slot.pointee = array
    return array
  }
}
