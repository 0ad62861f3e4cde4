/// Presents `KeyedView` to a `Decodable` type, under its own keys.
struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  private let view: KeyedView
  private let keys: Unretained<NameSet>

  init(members: KeyedView) {
    self.view = members
    self.keys = members.decoder.withSession { $0.names(of: Key.self) }
  }

  private var members: KeyedView {
    view.decoder.confirmInUse()
    return view
  }

  var codingPath: [any CodingKey] { members.decoder.codingPath }

  var allKeys: [Key] {
    let names =
      switch members.shape {
      case .empty: [String]()
      case .sole: [keys.object.names[0]]
      case .oneCase(let index): [keys.object.names[Int(index)]]
      case .object, .labels: members.names(in: keys)
      }
    // `compactMap` would look up several generic types each time.
    var keys: [Key] = []
    for name in names {
      if let key = Key(stringValue: name) { keys.append(key) }
    }
    return keys
  }

  func contains(_ key: Key) -> Bool {
    members.contains(key.stringValue, in: keys)
  }

  func decodeNil(forKey key: Key) throws -> Bool {
    try decoder(for: key).decodeNil()
  }

  func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T {
    let decoder = try decoder(for: key)
    do {
      return try decoder.decode(type)
    } catch {
      // If the caller swallows this and no other type fits, the value is lost, which earns a warning.
      if members.shape == .object { decoder.introducer?.isRead = false }
      throw error
    }
  }

  func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T? {
    guard let decoder = try members.value(for: key.stringValue, in: keys) else { return nil }
    if decoder.role == .soleValue, decoder.presence == .flat {
      return try decoder.decodeFlatValueIfPresent(type)
    }
    return decoder.decodeNil() ? nil : try decoder.decode(type)
  }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 {
    try decoder(for: key).integer(type)
  }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 {
    try decoder(for: key).integer(type)
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  {
    let decoder = try decoder(for: key)
    if !decoder.isLenient, decoder.isMisshapenPayload(keyedBy: type) {
      throw decoder.corrupted(.missingPayload)
    }
    return try decoder.container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try decoder(for: key).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder { try decoder(for: "super") }

  func superDecoder(forKey key: Key) throws -> any Decoder { try decoder(for: key.stringValue) }

  private func decoder(for key: Key) throws -> ValueDecoder {
    guard let decoder = try members.value(for: key.stringValue, in: keys) else {
      throw members.missing(key)
    }
    return decoder
  }

  /// As in `JSONDecoder`, a key that is not there reads as null.
  private func decoder(for name: String) throws -> any Decoder {
    var absent = members.decoder
    absent.presence = .absent
    return try members.value(for: name, in: keys) ?? absent
  }
}
