/// The keys and values that a keyed container presents.
struct Members: Equatable {
  enum View: Equatable {
    /// The object's own.
    case object
    /// The object's own, with `_0`, `_1`… standing in for labels that it lacks.
    case labels
    /// One key, the case with this index, whose value is the place.
    case oneCase(Int16)
    /// Whatever key is asked for has the place as its value.
    case sole
    case empty
  }

  let place: Place
  let view: View

  init(of place: Place, view: View) {
    self.place = place
    self.view = view
  }

  var hash: Int {
    guard case .oneCase(let index) = view else { return Int(place.index) }
    return Int(place.index) &+ (Int(index) &+ 1) &* 4099
  }

  /// For containers of one session.
  static func == (lhs: Members, rhs: Members) -> Bool {
    lhs.place.index == rhs.place.index && lhs.place.isLenient == rhs.place.isLenient
      && lhs.place.form == rhs.place.form && lhs.place.role == rhs.place.role
      && lhs.view == rhs.view
  }

  /// The place of the value for a key, which then counts as read.
  func value(for name: String, in keys: Unmanaged<NameSet>) throws -> Place? {
    switch view {
    case .sole: return place
    case .empty: return nil
    case .oneCase(let index):
      return keys._withUnsafeGuaranteedRef { $0.names[Int(index)] == name } ? place : nil
    case .object, .labels:
      guard let key = key(name, in: keys) else { return nil }
      if place.form == .flat, key.isMetadataKey {
        throw place.moved(to: key.value).corrupted(.reservedKey(name))
      }
      key.isRead = true
      return place.moved(to: key.value)
    }
  }

  func contains(_ name: String, in keys: Unmanaged<NameSet>) -> Bool {
    guard view == .object || view == .labels else {
      return (try? value(for: name, in: keys)) != nil
    }
    return key(name, in: keys) != nil
  }

  func missing(_ key: any CodingKey) -> DecodingError {
    guard view == .object || view == .labels else {
      return .keyNotFound(key, place.context(.missingPayload))
    }
    let unread = Array(place.visibleKeys).filter { !$0.isRead }.prefix(100).map(\.string)
    return .keyNotFound(key, place.context(.missingKey(key.stringValue, among: unread)))
  }

  @inline(__always)
  private func key(_ name: String, in keys: Unmanaged<NameSet>) -> Node? {
    if let key = key(name) { return key }
    guard view == .labels else { return nil }
    return keys.takeUnretainedValue().names.firstIndex(of: name).flatMap { key("_\($0)") }
  }

  @inline(__always)
  private func key(_ name: String) -> Node? {
    let object = place.node
    var found: Node?
    if object.span > 128, object.children.dropFirst(32).contains(where: { _ in true }) {
      found = place.withSession { $0.key(name, inLarge: object) }
    } else {
      found =
        name.utf8.withContiguousStorageIfAvailable { object.key($0) }
        ?? object.children.first { $0.string == name }
    }
    return place.form == .flat && found == object.typeTag ? nil : found
  }
}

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
      return writtenKeys
    }
  }

  func contains(_ key: Key) -> Bool {
    members.contains(key.stringValue, in: keys)
  }

  func decodeNil(forKey key: Key) throws -> Bool {
    try place(for: key).decodeNil()
  }

  func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T {
    try place(for: key).decode(type)
  }

  func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T? {
    guard let place = try members.value(for: key.stringValue, in: keys), !place.decodeNil() else {
      return nil
    }
    return try place.decode(type)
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
  private var writtenKeys: [Key] {
    let isFlat = members.place.form == .flat
    let names = keys.takeUnretainedValue()
    var found: [Key] = []
    for key in members.place.visibleKeys where !(isFlat && key.isMetadataKey) {
      if names.isEnum, names.index(of: key) == nil { continue }
      if let key = Key(stringValue: key.string) { found.append(key) }
    }
    return found
  }

  @inline(__always)
  private func singleKey(at index: Int) -> [Key] {
    let slot = singleKeys + index
    return slot.pointee ?? fill(slot, at: index)
  }

  @inline(never)
  private func fill(_ slot: UnsafeMutablePointer<[Key]?>, at index: Int) -> [Key] {
    let array: [Key] = Key(stringValue: keys.takeUnretainedValue().names[index]).map { [$0] } ?? []
    slot.pointee = array
    return array
  }
}
