extension Value {
  /// A collection's elements, or a dictionary's values, in storage order.
  package func elements(in arena: Arena) -> Elements {
    entries(in: arena).values
  }

  /// As `elements(in:)`, with a dictionary's keys. A set's members are their own keys.
  package func entries(in arena: Arena) -> (keys: Elements, values: Elements) {
    if let parts {
      // The elements are last, after a dictionary's keys or an array's ids.
      let all = parts.pointee.values
      let values = Elements(.init(rebasing: all.suffix(parts.pointee.tag)))
      return (kind.hasKeys ? Elements(.init(rebasing: all.prefix(values.count))) : values, values)
    }
    guard let place = layout.details.contents, let element = layout.element else {
      preconditionFailure("only a collection has elements")
    }
    let contents = place.read(at: address, in: arena)
    let values = Elements(contents.elements, of: element, within: lifetime)
    return (layout.key.map { Elements(contents.keys, of: $0, within: lifetime) } ?? values, values)
  }

  /// The entries of a collection in the order in which they are shown.
  package func shownEntries(in arena: Arena) -> [(
    key: Value, value: Value
  )] {
    let (keys, values) = entries(in: arena)
    // A log has its members and pairs in the app's order, by which its patches count them.
    let isInOrder = layout.isDescribed && !layout.hasPlainKeys
    guard kind == .set || kind == .dictionary, !isInOrder else { return Array(zip(keys, values)) }
    return Array(zip(keys, values)).sorted { a, b in
      let byKey = Comparison.order(a.0, b.0, in: arena)
      return (byKey != 0 ? byKey : Comparison.order(a.1, b.1, in: arena)) < 0
    }
  }

  /// The id of one element of an ordered collection; `nil` if it has none.
  ///
  /// - Parameter entries: The collection's own.
  package func identity(
    ofElement index: Int, among entries: (keys: Elements, values: Elements), in arena: Arena
  ) -> Value? {
    if kind == .orderedDictionary { return entries.keys[index] }
    let element = entries.values[index]
    if let parts, parts.pointee.values.count > parts.pointee.tag {
      return parts.pointee.values[index]
    }
    return element.identity(by: parts == nil ? idKeyPath : nil, in: arena)
      ?? (layout.details.hasUniqueElements && !element.holdsReference ? element : nil)
  }

  package func identity(ofElement index: Int, in arena: Arena) -> Value? {
    kind.isCollection ? identity(ofElement: index, among: entries(in: arena), in: arena) : nil
  }

  /// The key path to its elements' ids, for a collection that stores one and is not captured.
  var idKeyPath: AnyKeyPath? {
    layout.details.idKeyPathOffset.map { (address + $0).read(as: AnyKeyPath.self) }
  }

  /// The value's id. One that must be computed is found only while the value is not captured.
  ///
  /// - Parameter keyPath: What its collection says the id is.
  func identity(by keyPath: AnyKeyPath?, in arena: Arena) -> Value? {
    func plain(_ id: @autoclosure () -> Any?) -> Value? {
      let value = Stack.callingApp(id).map {
        arena.store(($0 as? AnyHashable)?.base ?? $0).shown
      }
      return value?.layout.mayHoldReference == false ? value : nil
    }
    if let keyPath { return plain(loaded[keyPath: keyPath]) }
    switch layout.details.identity {
    case .field(let index) where parts == nil && kind == .object:
      let field = layout.fields[index]
      let object = address.read(as: UnsafeRawPointer.self)
      return field.layout.mayHoldReference
        ? nil : Value(layout: field.layout, address: object + field.offset)
    case .field(let index):
      return field(index)
    case .keyPath(let keyPath) where parts == nil:
      return plain(loaded[keyPath: keyPath.value])
    case .conformance where parts == nil:
      return plain((loaded as? any Identifiable)?.id)
    default:
      if kind == .dynamic { return opened(in: arena).identity(by: nil, in: arena) }
      return kind == .reference ? object?.value.identity(by: nil, in: arena) : nil
    }
  }

  /// The count of a record that is a collection, but whose fields are what is shown.
  package var countByConformance: Int? {
    guard layout.isCollectionByConformance else { return nil }
    return parts?.pointee.tag ?? Stack.callingApp { (loaded as? any Collection)?.count }
  }

  /// The elements of such a record; `nil` if they cannot be had from a captured one.
  package func elementsByConformance(in arena: Arena) -> Value? {
    func array(of collection: some Collection) -> Any { Array(collection) }
    guard let count = countByConformance else { return nil }
    guard parts != nil else {
      return (loaded as? any Collection).map { arena.store(array(of: $0)) }
    }
    let arrays = children(in: arena).filter { $0.kind == .array }
    return arrays.count == 1 && arrays[0].elements(in: arena).count == count ? arrays[0] : nil
  }
}
