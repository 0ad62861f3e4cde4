/// A reference to an object that something else keeps alive.
///
/// Swift retains whatever it loads from a variable. Each such atomic operation is small, but in the
/// innermost loops they came to a quarter of the time.
@usableFromInline
package struct Unretained<Object: AnyObject> {
  @usableFromInline let reference: Unmanaged<Object>

  @inlinable package init(_ object: Object) {
    reference = .passUnretained(object)
  }

  @inlinable package var object: Object { reference.takeUnretainedValue() }

  @inlinable package var address: UnsafeMutableRawPointer { reference.toOpaque() }

  /// Lends the object without retaining it.
  @inlinable @inline(__always)
  package func use<Result>(_ body: (Object) throws -> Result) rethrows -> Result {
    try reference._withUnsafeGuaranteedRef(body)
  }
}
