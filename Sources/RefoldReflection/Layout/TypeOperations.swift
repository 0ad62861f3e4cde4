/// Typed work on memory whose type is known only at run time.
protocol TypeOperations {
  static var size: Int { get }
  static var stride: Int { get }
  static var alignment: Int { get }
  static var isTrivial: Bool { get }
  static func copy(from source: UnsafeRawPointer, to target: UnsafeMutableRawPointer)
  static func store(_ value: Any, at target: UnsafeMutableRawPointer)
  static func load(from source: UnsafeRawPointer) -> Any
  static func destroy(at address: UnsafeMutableRawPointer)
  /// `nil` for a value that cannot stand where one of this type does.
  static func cast(_ value: Any) -> Any?
  /// The value that `fill` puts in an empty slot.
  static func take(from fill: (Slot) throws -> Void) throws -> Any
}

func typeOperations(for type: Any.Type) -> any TypeOperations.Type {
  func open<T>(_: T.Type) -> any TypeOperations.Type { Operations<T>.self }
  return _openExistential(type, do: open)
}

enum Operations<T>: TypeOperations {
  static var size: Int { MemoryLayout<T>.size }
  static var stride: Int { MemoryLayout<T>.stride }
  static var alignment: Int { MemoryLayout<T>.alignment }
  static var isTrivial: Bool { _isPOD(T.self) }

  static func cast(_ value: Any) -> Any? {
    (value as? T).map { $0 as Any }
  }

  static func take(from fill: (Slot) throws -> Void) throws -> Any {
    try Slot.taking(T.self, from: fill)
  }

  static func copy(from source: UnsafeRawPointer, to target: UnsafeMutableRawPointer) {
    target.assumingMemoryBound(to: T.self).initialize(to: source.read(as: T.self))
  }

  static func store(_ value: Any, at target: UnsafeMutableRawPointer) {
    target.assumingMemoryBound(to: T.self).initialize(to: value as! T)
  }

  static func load(from source: UnsafeRawPointer) -> Any {
    source.read(as: T.self)
  }

  static func destroy(at address: UnsafeMutableRawPointer) {
    address.assumingMemoryBound(to: T.self).deinitialize(count: 1)
  }
}

extension UnsafeRawPointer {
  func read<T>(as type: T.Type) -> T {
    assumingMemoryBound(to: T.self).pointee
  }
}
