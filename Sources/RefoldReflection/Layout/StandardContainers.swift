/// Contiguous values of one type.
typealias Storage = (start: UnsafeRawPointer?, count: Int)

/// A standard generic type that is read directly, since its `Mirror` boxes every element.
protocol StandardContainer {
  static var kind: Layout.Kind { get }
  static var elementType: Any.Type { get }
  static var keyType: Any.Type? { get }
  /// Valid while both the container and `arena` are.
  static func contents(at address: UnsafeRawPointer, in arena: Arena) -> (
    keys: Storage, elements: Storage
  )
}

extension StandardContainer {
  static var keyType: Any.Type? { nil }
}

extension StandardContainer where Self: Sequence {
  static var elementType: Any.Type { Element.self }

  static func contents(at address: UnsafeRawPointer, in arena: Arena) -> (
    keys: Storage, elements: Storage
  ) {
    // An array shares its buffer, unless it is bridged from Objective-C and has none.
    ((nil, 0), arena.keep(ContiguousArray(address.read(as: Self.self))))
  }
}

extension Array: StandardContainer {
  static var kind: Layout.Kind { .array }
}

extension ContiguousArray: StandardContainer {
  static var kind: Layout.Kind { .array }
}

extension ArraySlice: StandardContainer {
  static var kind: Layout.Kind { .array }
}

extension Set: StandardContainer {
  static var kind: Layout.Kind { .set }
}

extension Dictionary: StandardContainer {
  static var kind: Layout.Kind { .dictionary }
  static var elementType: Any.Type { Value.self }
  static var keyType: Any.Type? { Key.self }

  static func contents(at address: UnsafeRawPointer, in arena: Arena) -> (
    keys: Storage, elements: Storage
  ) {
    let dictionary = address.read(as: Self.self)
    return HashTable.native?.contents(of: dictionary, in: arena)
      ?? (
        arena.keep(ContiguousArray(dictionary.keys)), arena.keep(ContiguousArray(dictionary.values))
      )
  }
}

protocol OptionalType {
  static var wrappedType: Any.Type { get }
}

extension Optional: OptionalType {
  static var wrappedType: Any.Type { Wrapped.self }
}

/// A standard type whose custom mirror shows exactly its stored properties.
protocol MirroredAsStored {}

extension Range: MirroredAsStored {}
extension ClosedRange: MirroredAsStored {}

/// A standard type that holds nothing but an address, which differs in every run.
protocol AddressType {}

extension OpaquePointer: AddressType {}
extension UnsafeRawPointer: AddressType {}
extension UnsafeMutableRawPointer: AddressType {}
extension UnsafePointer: AddressType {}
extension UnsafeMutablePointer: AddressType {}
extension Unmanaged: AddressType {}
extension UnsafeBufferPointer: AddressType {}
extension UnsafeMutableBufferPointer: AddressType {}
extension UnsafeRawBufferPointer: AddressType {}
extension UnsafeMutableRawBufferPointer: AddressType {}
