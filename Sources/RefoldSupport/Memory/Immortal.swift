/// A value that is never freed, so that a reference to it is copied and compared for free.
@usableFromInline
package struct Immortal<Wrapped>: Hashable, @unchecked Sendable {
  @usableFromInline package let address: UnsafeMutablePointer<Wrapped>

  @inlinable package init(_ value: Wrapped) {
    address = .allocate(capacity: 1)
    address.initialize(to: value)
  }

  /// Change it only before another thread can see it.
  @inlinable package var value: Wrapped {
    unsafeAddress { UnsafePointer(address) }
    nonmutating unsafeMutableAddress { address }
  }

  @inlinable package static func == (lhs: Immortal, rhs: Immortal) -> Bool {
    lhs.address == rhs.address
  }
}
