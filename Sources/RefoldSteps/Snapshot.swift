/// A state and its properties at one step, safe from whatever the reducer does next.
package struct Snapshot {
  package struct Property {
    package let name: Name
    package let value: Value

    package init(name: Name, value: Value) {
      self.name = name
      self.value = value
    }
  }

  private static let nothing: Layout = .of(Void.self)

  /// Owns the values. A pass reuses it only while nothing else holds the snapshot.
  package private(set) var arena: Arena = Arena()
  package var state: Value
  /// In the order of their declarations. There are none where one of them has trapped.
  package var properties: BorrowedArray<Property> = BorrowedArray()

  /// A snapshot of nothing, to be filled.
  package init() {
    state = arena.make(Self.nothing) { _ in }
  }

  /// A state without properties, which `arena` holds.
  package init(_ state: Value, in arena: Arena) {
    self.state = state
    self.arena = arena
  }

  /// For the innermost loops.
  package var unretainedArena: Unretained<Arena> { Unretained(arena) }

  package mutating func empty() {
    refill { $0.make(Self.nothing) { _ in } }
  }

  /// The same in every process for the same state, dates and UUIDs aside.
  package var steadyFingerprint: Fingerprint {
    let scratch = Arena()
    return ([state] + properties.map(\.value)).reduce(into: Fingerprint()) {
      $0.addSteadyParts(of: $1, using: scratch)
    }
  }

  /// Takes a new state, which `make` puts in the arena that it is given.
  ///
  /// - Parameter keeper: An arena to add to, in place of the snapshot's own.
  package mutating func refill(
    in keeper: Unretained<Arena>? = nil, with make: (Arena) throws -> Value
  ) rethrows {
    if let keeper {
      if keeper.use({ $0 !== arena }) { arena = keeper.object }
    } else if isKnownUniquelyReferenced(&arena) {
      arena.reset()
    } else {
      arena = Arena()
    }
    properties = BorrowedArray()
    state = try unretainedArena.use(make)
  }
}
