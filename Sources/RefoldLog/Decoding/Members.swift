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
      var value = place.moved(to: key.value)
      // An `init(from:)` may try one type after another for a key, and a lenient first try would
      // take a value that was meant for the second.
      if place.isLenient, view == .object, keys._withUnsafeGuaranteedRef({ $0.isEnum }) {
        value.isLenient = key.value.token.pointee.needsLeniency
      }
      return value
    }
  }

  func contains(_ name: String, in keys: Unmanaged<NameSet>) -> Bool {
    guard view == .object || view == .labels else {
      return (try? value(for: name, in: keys)) != nil
    }
    return key(name, in: keys) != nil
  }

  /// The object's keys, less any that cannot be among `keys`.
  func names(in keys: Unmanaged<NameSet>) -> [String] {
    keys._withUnsafeGuaranteedRef { keys in
      var names: [String] = []
      for key in place.visibleKeys where !keys.isEnum || keys.index(of: key) != nil {
        if place.form != .flat || !key.isMetadataKey { names.append(key.string) }
      }
      return names
    }
  }

  func missing(_ key: any CodingKey) -> DecodingError {
    guard view == .object || view == .labels else {
      return .keyNotFound(key, place.context(.missingPayload))
    }
    var unread: [String] { place.visibleKeys.filter { !$0.isRead }.prefix(100).map(\.string) }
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
