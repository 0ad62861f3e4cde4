/// Stored properties as they were declared: by their names in source, and without their wrappers.
extension LayoutBuilder {
  private static let lazyPrefix: String = "$__lazy_storage_$_"

  private typealias Property = TypeMetadata.StoredProperty

  func setFields(
    of layout: Layout, to properties: [TypeMetadata.StoredProperty], _ options: LayoutOptions?
  ) {
    var fields: [Layout.Field] = []
    var taken: Set<String> = []
    let codingNames = options.isRecording ? layout.metadata.codingNames : [:]
    // The observation macros put an underscore before every name, as a wrapper does.
    let isObservable = properties.contains { $0.name.hasPrefix("_$") }
    for (index, property) in properties.enumerated() {
      guard var name = Self.shownName(ofStored: property.name) else { continue }
      let isLabelled = !name.isEmpty && !name.hasPrefix(".")
      if !isLabelled { name = String(index) }
      if name != property.name, properties.contains(where: { $0.name == name }) {
        name = property.name
      }
      // A subclass may reuse the name of a private property.
      while !taken.insert(name).inserted { name += "_" }
      guard !(options?[name]).dropsPart else {
        if !TypeMetadata(property.type).isTrivial { layout.details.ignoresReference = true }
        continue
      }
      let (value, rest) = Self.unwrapping(property, inObservable: isObservable)
      var field = field(
        for: value, at: index, named: Name(name, key: isLabelled ? nil : "_" + name), options?[name]
      )
      field.isLabelled = isLabelled
      field.codingName = codingNames[name].map { Name($0) }
      let isUnwrapped = value.type != property.type && rest == nil
      field.isStructsOnlyVariable =
        value.isVariable
        && (isUnwrapped || (properties.count == 1 && layout.metadata.kind == .structure))
      field.isLazy = property.name.hasPrefix(Self.lazyPrefix)
      if property.ownership == .noncopyable, layout.metadata.kind == .object, !options.isRecording {
        let end = properties.map(\.offset).filter { $0 > property.offset }.min()
        let count =
          property.offset == 0 ? 0 : (end ?? layout.metadata.instanceSize) - property.offset
        field.access = .bits(count: count)
      }
      fields.append(field)
      if let rest, options?["$" + name]?.isLeftOut != true, options?[name]?.isLeftOut != true {
        fields.append(self.field(forRestOf: rest, named: "$" + name, options?["$" + name]))
      }
    }
    layout.details.fields = BorrowedArray(immortal: fields)
    layout.details.notation = Notation(of: layout)
    if case .keyPath = layout.details.identity { return }
    if let index = layout.indexOfField(named: "id"),
      fields[index].layout.type != ObjectIdentifier.self
    {
      layout.details.identity = .field(index)
    }
  }

  /// The name that a property has in source; `nil` for storage that a macro or the compiler adds.
  static func shownName(ofStored name: String) -> String? {
    if name.hasPrefix(lazyPrefix) { return String(name.dropFirst(lazyPrefix.count)) }
    if name.hasPrefix("_$") || name == "$defaultActor" { return nil }
    return name.hasPrefix("_") && name.count > 1 ? String(name.dropFirst()) : name
  }

  /// The raw value's type, for a struct that stores nothing else. The two are laid out alike.
  static func shownType(of type: Any.Type, _ options: LayoutOptions?) -> Any.Type {
    func rawType<T: RawRepresentable>(of _: T.Type) -> Any.Type { T.RawValue.self }
    let metadata = TypeMetadata(type)
    guard metadata.kind == .structure, metadata.isCopyable, Leaf(type) == nil,
      options?.mentions("rawValue") != true, let sole = metadata.soleProperty,
      let representable = type as? any RawRepresentable.Type,
      sole.type == rawType(of: representable),
      !(type is any Recordable.Type)
    else { return type }
    return shownType(of: sole.type, options)
  }

  private func field(
    for property: Property, at index: Int, named name: Name, _ options: LayoutOptions?
  )
    -> Layout.Field
  {
    let part =
      property.ownership == .unmanaged || property.ownership == .noncopyable
      ? layout(of: property.type, shownAs: .opaque, labels: [], isBlind: true)
      : shownLayout(of: property.type, options)
    var field = Layout.Field(name: name, layout: part, offset: property.offset)
    if property.ownership == .weak { field.access = .weak(mirrorIndex: index) }
    if property.ownership == .unowned { field.access = .unowned }
    return field
  }

  /// What a property wrapper stores beside its value, so that no change of that is hidden.
  private func field(forRestOf wrapper: Property, named name: String, _ options: LayoutOptions?)
    -> Layout.Field
  {
    let key = Key(type: ObjectIdentifier(wrapper.type), options: options, shape: ["rest"])
    let rest = layout(of: wrapper.type, as: key) { layout in
      layout.details.kind = .record
      let stored = layout.metadata.storedProperties ?? []
      setFields(of: layout, to: stored.filter { $0.name != "wrappedValue" }, options)
      layout.details.identity = nil
      if options.isRecording { setRecipe(ofStorage: layout, options) }
    }
    return Layout.Field(
      name: Name(name), layout: rest, offset: wrapper.offset, isRestOfWrapper: true)
  }

  /// The value inside a property wrapper, and the wrapper if it stores more than that.
  ///
  /// Nothing marks a type as a property wrapper, but its property is stored under an underscore.
  private static func unwrapping(_ property: Property, inObservable: Bool)
    -> (value: Property, rest: Property?)
  {
    let metadata = TypeMetadata(property.type)
    guard metadata.kind == .structure, metadata.isCopyable else { return (property, nil) }
    guard property.name.hasPrefix("_"), !(property.type is any CustomReflectable.Type),
      !(property.type is any Recordable.Type), !(property.type is any ObservedWrapper.Type),
      let stored = metadata.storedProperties, stored.allSatisfy({ $0.ownership == .strong })
    else { return (property, nil) }
    if let value = stored.first(where: { $0.name == "wrappedValue" }) {
      return (value.placed(in: property), stored.count > 1 ? property : nil)
    }
    let isPlainValue =
      inObservable || isOfToolchain(property.type) || property.type is any Sequence.Type
    guard stored.count == 1, !isPlainValue else { return (property, nil) }
    return (stored[0].placed(in: property), nil)
  }
}
