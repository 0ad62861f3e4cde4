/// Typed work on memory whose type is known only at run time.
protocol TypeOperations {
  static func copy(from source: UnsafeRawPointer, to target: UnsafeMutableRawPointer)
  static func store(_ value: Any, at target: UnsafeMutableRawPointer)
  static func load(from source: UnsafeRawPointer) -> Any
  static func destroy(at address: UnsafeMutableRawPointer)
}

func typeOperations(for type: Any.Type) -> any TypeOperations.Type {
  func open<T>(_: T.Type) -> any TypeOperations.Type { Operations<T>.self }
  return _openExistential(type, do: open)
}

enum Operations<T>: TypeOperations {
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
  @inline(__always)
  func read<T>(as type: T.Type) -> T {
    assumingMemoryBound(to: T.self).pointee
  }
}
