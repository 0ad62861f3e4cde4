/// Where a collection's elements are.
enum CollectionContents {
  case standard(any StandardContainer.Type)
  case arrays(keys: StoredArray?, values: StoredArray)
  /// Only the collection itself can say.
  case conformance(any RandomAccessCollection.Type)

  /// Valid while both the collection and `arena` are.
  func read(at address: UnsafeRawPointer, in arena: Arena) -> (keys: Storage, elements: Storage) {
    func elements<T: RandomAccessCollection>(of _: T.Type) -> Storage {
      let collection = address.read(as: T.self)
      return collection.withContiguousStorageIfAvailable {
        (UnsafeRawPointer($0.baseAddress), $0.count)
      }
        ?? arena.keep(ContiguousArray(collection))
    }
    switch self {
    case .standard(let container):
      return container.contents(at: address, in: arena)
    case .arrays(let keys, let values):
      return (keys?.read(in: address, arena) ?? (nil, 0), values.read(in: address, arena))
    case .conformance(let type):
      return ((nil, 0), Stack.callingApp { elements(of: type) })
    }
  }
}

/// An array that is a part of a struct.
struct StoredArray {
  let container: any StandardContainer.Type
  private var offset: Int

  init?(_ property: TypeMetadata.StoredProperty) {
    guard let container = property.type as? any StandardContainer.Type, container.kind == .array
    else { return nil }
    self.container = container
    self.offset = property.offset
  }

  func moved(by distance: Int) -> StoredArray {
    var moved = self
    moved.offset += distance
    return moved
  }

  fileprivate func read(in owner: UnsafeRawPointer, _ arena: Arena) -> Storage {
    container.contents(at: owner + offset, in: arena).elements
  }
}
