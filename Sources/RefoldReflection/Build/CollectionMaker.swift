/// The public initializer through which a collection is made from its elements.
struct CollectionMaker {
  let assembler: any Assembler.Type
  /// For a dictionary, its value.
  let element: Any.Type
  var key: Any.Type?
}

extension CollectionMaker {
  /// `nil` if the type conforms to nothing that makes one.
  init?(for type: Any.Type) {
    func array<C: RangeReplaceableCollection>(_: C.Type) -> CollectionMaker {
      let isPlain = C.self == [C.Element].self
      return CollectionMaker(
        assembler: isPlain ? ArrayAssembler<C.Element>.self : ReplaceableAssembler<C>.self,
        element: C.Element.self)
    }
    func set<C: SetAlgebra>(_: C.Type) -> CollectionMaker {
      CollectionMaker(assembler: SetAssembler<C>.self, element: C.Element.self)
    }
    func list<C: ExpressibleByArrayLiteral>(_: C.Type) -> CollectionMaker {
      CollectionMaker(assembler: ListAssembler<C>.self, element: C.ArrayLiteralElement.self)
    }
    func dictionary<C: ExpressibleByDictionaryLiteral>(_: C.Type) -> CollectionMaker {
      CollectionMaker(
        assembler: DictionaryAssembler<C>.self, element: C.Value.self, key: C.Key.self)
    }
    if let type = type as? any ExpressibleByDictionaryLiteral.Type {
      self = dictionary(type)
    } else if let type = type as? any SetAlgebra.Type {
      self = set(type)
    } else if let type = type as? any RangeReplaceableCollection.Type {
      self = array(type)
    } else if let type = type as? any ExpressibleByArrayLiteral.Type {
      self = list(type)
    } else {
      return nil
    }
  }
}

private enum ArrayAssembler<Element>: Assembler {
  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    target.initialize(to: try elements(count: count, from: next))
  }

  static func elements(count: Int, from next: (Slot) throws -> Void) throws -> [Element] {
    try Array(unsafeUninitializedCapacity: count) { memory, filled in
      while filled < count {
        try next(Slot(memory.baseAddress.unsafelyUnwrapped + filled))
        filled += 1
      }
    }
  }
}

private enum ReplaceableAssembler<C: RangeReplaceableCollection>: Assembler {
  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    let elements = try ArrayAssembler<C.Element>.elements(count: count, from: next)
    if CollectionShape.idKeyPathOffset(in: C.self) != nil {
      try requireDistinct(elements.compactMap { ($0 as? any Identifiable)?.id })
    }
    try finish(C(elements), count: count, in: target)
  }
}

private enum SetAssembler<C: SetAlgebra>: Assembler {
  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    let elements = try ArrayAssembler<C.Element>.elements(count: count, from: next)
    if C.Element.self == Int.self, !(C.self is Set<Int>.Type), StandIn.isNamed("IndexSet", C.self),
      (elements as? [Int])?.allSatisfy((0..<Int.max - 1).contains) != true
    {
      throw AssemblyError.invalid(C.self)
    }
    try finish(C(elements), count: count, in: target)
  }
}

// A variadic parameter is passed as an array, but Swift has no way to write that call.

private enum ListAssembler<C: ExpressibleByArrayLiteral>: Assembler {
  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    let elements = try ArrayAssembler<C.ArrayLiteralElement>.elements(count: count, from: next)
    let make = unsafeBitCast(C.init(arrayLiteral:), to: (([C.ArrayLiteralElement]) -> C).self)
    try finish(make(elements), count: count, in: target)
  }
}

private enum DictionaryAssembler<C: ExpressibleByDictionaryLiteral>: Assembler {
  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    let pairs = try (0..<count).map { _ in
      (try Slot.taking(C.Key.self, from: next), try Slot.taking(C.Value.self, from: next))
    }
    try requireDistinct(pairs.map(\.0))
    let make = unsafeBitCast(C.init(dictionaryLiteral:), to: (([(C.Key, C.Value)]) -> C).self)
    try finish(make(pairs), count: count, in: target)
  }
}

/// A keyed collection traps on a duplicate.
private func requireDistinct(_ keys: [Any]) throws {
  let hashable = keys.compactMap { $0 as? any Hashable }.map { SameTypeKey(key: $0) }
  guard Set(hashable).count == hashable.count else { throw AssemblyError.duplicate }
}

/// Unlike `AnyHashable`, it compares exactly as the key's own type does.
private struct SameTypeKey: Hashable {
  let key: any Hashable

  static func == (lhs: SameTypeKey, rhs: SameTypeKey) -> Bool {
    func equals<Key: Hashable>(_ key: Key) -> Bool { key == rhs.key as? Key }
    return equals(lhs.key)
  }

  func hash(into hasher: inout Hasher) {
    key.hash(into: &hasher)
  }
}

/// Any other collection drops a duplicate without a word.
private func finish<C>(_ collection: C, count: Int, in target: Slot) throws {
  func length(of sequence: some Sequence) -> Int { sequence.reduce(0) { sum, _ in sum + 1 } }
  if let sequence = collection as? any Sequence, length(of: sequence) != count {
    throw AssemblyError.duplicate
  }
  target.initialize(to: collection)
}
