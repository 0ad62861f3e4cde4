/// A collection whose elements can be read where they are, with no mirror.
///
/// A copy of one never changes, so equal bytes prove it unchanged. Other libraries' collections are
/// recognized by what they conform to and what they store. Any that fits none of these shapes is
/// still read rightly, through its mirror or its fields.
struct CollectionShape {
  let kind: Layout.Kind
  let element: Any.Type
  var key: Any.Type?
  let contents: CollectionContents
  var isIndexedByPosition: Bool = false
  var hasUniqueElements: Bool = false
}

extension CollectionShape {
  init(standard container: any StandardContainer.Type) {
    self.init(
      kind: container.kind, element: container.elementType, key: container.keyType,
      contents: .standard(container))
  }

  init?(library type: Any.Type) {
    guard let element = Self.elementType(of: type), !isOfToolchain(type),
      let shape = Self.orderedDictionary(type) ?? Self.viewOfOrderedDictionary(type, of: element)
        ?? Self.orderedSet(type, of: element) ?? Self.buffer(type, of: element)
    else { return nil }
    self = shape
  }

  /// Where a collection keeps an `id` key path from its elements.
  static func idKeyPathOffset(in type: Any.Type) -> Int? {
    guard let element = elementType(of: type),
      let field = TypeMetadata(type).storedProperties?.first(where: { $0.name == "id" })
    else { return nil }
    func isKeyPath<Root>(from _: Root.Type) -> Bool { field.type is PartialKeyPath<Root>.Type }
    return _openExistential(element, do: isKeyPath) ? field.offset : nil
  }

  private static func elementType(of type: Any.Type) -> Any.Type? {
    func element<T: Sequence>(of _: T.Type) -> Any.Type { T.Element.self }
    guard TypeMetadata(type).kind == .structure, let sequence = type as? any Sequence.Type else {
      return nil
    }
    return element(of: sequence)
  }

  /// An array and a hash table of it.
  private static func orderedSet(_ type: Any.Type, of element: Any.Type) -> CollectionShape? {
    let parts = StoredParts(of: type)
    guard type is any CustomReflectable.Type, parts.otherCount == 0, parts.bufferCount > 0,
      parts.arrays.count == 1, parts.arrays[0].container.elementType == element
    else { return nil }
    return CollectionShape(
      kind: .array, element: element, contents: .arrays(keys: nil, values: parts.arrays[0]),
      hasUniqueElements: true)
  }

  /// An ordered set of keys beside an array of values.
  private static func orderedDictionary(_ type: Any.Type) -> CollectionShape? {
    guard let pair = elementType(of: type).map(TypeMetadata.init), pair.kind == .tuple,
      let types = pair.storedProperties?.map(\.type), types.count == 2,
      let stored = TypeMetadata(type).storedProperties, stored.count == 2,
      let keys = stored.first(where: { orderedSet($0.type, of: types[0]) != nil }),
      let values = stored.lazy.compactMap(StoredArray.init).first,
      values.container.elementType == types[1]
    else { return nil }
    let keyArray = StoredParts(of: keys.type).arrays[0].moved(by: keys.offset)
    return CollectionShape(
      kind: .orderedDictionary, element: types[1], key: types[0],
      contents: .arrays(keys: keyArray, values: values))
  }

  /// A collection of an ordered dictionary's values, with nothing else but private bookkeeping.
  /// Unless its keys follow from its elements, they are shown too.
  private static func viewOfOrderedDictionary(_ type: Any.Type, of element: Any.Type)
    -> CollectionShape?
  {
    let stored = TypeMetadata(type).storedProperties ?? []
    let idOffset = idKeyPathOffset(in: type)
    let dictionaries = stored.compactMap { field in
      orderedDictionary(field.type).map { (field, $0) }
    }
    guard type is any Collection.Type, dictionaries.count == 1,
      let (field, inner) = dictionaries.first,
      inner.element == element, case .arrays(let keys, let values) = inner.contents,
      stored.allSatisfy({ $0.name.hasPrefix("_") || $0.offset == idOffset })
    else { return nil }
    let contents = CollectionContents.arrays(
      keys: keys?.moved(by: field.offset), values: values.moved(by: field.offset))
    guard idOffset == nil else {
      return CollectionShape(kind: .array, element: element, contents: contents)
    }
    return CollectionShape(
      kind: .orderedDictionary, element: element, key: inner.key, contents: contents,
      isIndexedByPosition: true)
  }

  /// A collection that manages its own memory, and by convention copies that on write.
  private static func buffer(_ type: Any.Type, of element: Any.Type) -> CollectionShape? {
    let parts = StoredParts(of: type)
    guard type is any CustomReflectable.Type, type is any RangeReplaceableCollection.Type,
      let collection = type as? any RandomAccessCollection.Type,
      parts.otherCount == 0, parts.arrays.isEmpty, parts.bufferCount == 1
    else { return nil }
    return CollectionShape(kind: .array, element: element, contents: .conformance(collection))
  }
}

/// What a struct stores, through any structs in it.
private struct StoredParts {
  private(set) var arrays: [StoredArray] = []
  private(set) var bufferCount: Int = 0
  private(set) var otherCount: Int = 0

  init(of type: Any.Type) {
    add(TypeMetadata.StoredProperty(name: "", type: type))
  }

  private mutating func add(_ part: TypeMetadata.StoredProperty) {
    let metadata = TypeMetadata(part.type)
    if let array = StoredArray(part) { return arrays.append(array) }
    if TypeMetadata((part.type as? any OptionalType.Type)?.wrappedType ?? part.type).isManagedBuffer
    {
      bufferCount += 1
      return
    }
    guard metadata.kind == .structure, !isOfToolchain(part.type),
      let inner = metadata.storedProperties
    else {
      otherCount += 1
      return
    }
    for property in inner { add(property.placed(in: part)) }
  }
}
