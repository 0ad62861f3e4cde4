/// Builds layouts and remembers them for the life of the process.
final class LayoutBuilder {
  private struct Key: Hashable {
    var type: ObjectIdentifier
    var exclusions: Exclusions?
    /// Set for the shapes that a `Mirror` presents, of which one type may have many.
    var shape: [String]?
  }

  private static let instance: Locked<LayoutBuilder> = Locked(LayoutBuilder())

  /// A generic enum can name ever larger types of itself; past this depth `Mirror` takes over.
  private static let deepestNesting: Int = 48

  private var layouts: [Key: Layout] = [:]
  private var unsettled: [Layout] = []
  private var depth: Int = 0

  static func shared(_ body: (LayoutBuilder) -> Layout) -> Layout {
    instance.locked { builder in
      defer { builder.settleTraits() }
      return body(builder)
    }
  }

  func layout(of type: Any.Type, without exclusions: Exclusions?) -> Layout {
    if exclusions?.isLeftOut == true { return layout(of: type, shownAs: .opaque, labels: []) }
    let key = Key(type: ObjectIdentifier(type), exclusions: exclusions)
    if let known = layouts[key] { return known }
    let layout = register(type, as: key)
    depth += 1
    layout.details.kind = describe(layout, without: exclusions)
    depth -= 1
    return layout
  }

  /// The layout of a captured node, whose children carry their own layouts.
  func layout(of type: Any.Type, shownAs kind: Layout.Kind, labels: [String]) -> Layout {
    let key = Key(type: ObjectIdentifier(type), shape: ["\(kind)"] + labels)
    if let known = layouts[key] { return known }
    let anything = layout(of: Any.self, without: nil)
    let layout = register(type, as: key)
    layout.details.kind = kind
    if kind == .enumeration {
      let cases = labels.map { Layout.Case(name: Name($0), payload: anything, isIndirect: false) }
      layout.details.cases = BorrowedArray(immortal: cases)
    } else {
      let properties = labels.map {
        TypeMetadata.StoredProperty(name: $0, type: Any.self, offset: 0)
      }
      setFields(of: layout, to: properties, without: nil)
    }
    return layout
  }

  /// The layout of a node that was read from JSON, and that no type of this program describes.
  func layout(named name: Name, kind: Layout.Kind, fields: [Name]) -> Layout {
    let labels = ([name] + fields).map(\.json.string)
    let key = Key(type: ObjectIdentifier(FormReader.self), shape: ["\(kind)"] + labels)
    if let known = layouts[key] { return known }
    let anything = layout(of: Any.self, without: nil)
    let layout = register(FormReader.self, as: key)
    layout.details.kind = kind
    layout.details.name = name
    layout.details.fields = BorrowedArray(
      immortal: fields.map {
        Layout.Field(name: $0, layout: anything, isLabelled: true, offset: 0, mirrorIndex: nil)
      })
    layout.details.idField = layout.indexOfField(named: "id")
    return layout
  }

  private func register(_ type: Any.Type, as key: Key) -> Layout {
    let metadata = TypeMetadata(type)
    let details = Layout.Details(
      kind: .opaque, type: type, operations: typeOperations(for: type),
      name: Name(_typeName(type, qualified: false), key: qualifiedName(of: type)),
      size: metadata.size, stride: metadata.stride, alignment: metadata.alignment,
      isTrivial: metadata.isTrivial,
      isTuple: metadata.kind == .tuple || metadata.kind == .inlineArray,
      exclusions: key.exclusions.map(Immortal.init))
    let layout = Layout(storage: Immortal(details))
    layouts[key] = layout
    unsettled.append(layout)
    return layout
  }

  private func describe(_ layout: Layout, without exclusions: Exclusions?) -> Layout.Kind {
    let type = layout.type
    let metadata = layout.metadata
    if let leaf = Leaf(type) {
      let isFresh = leaf == .date || leaf == .uuid
      return isFresh && exclusions?.leavesOutFreshValues == true ? .opaque : .leaf(leaf)
    }
    guard let kind = metadata.kind, metadata.isCopyable, !(type is any AddressType.Type) else {
      return .opaque
    }
    if let optional = type as? any OptionalType.Type {
      layout.details.element = self.layout(of: optional.wrappedType, without: exclusions)
      return .optional
    }
    if let container = type as? any StandardContainer.Type {
      let element = self.layout(of: container.elementType, without: exclusions?.inEveryElement)
      layout.details.container = container
      layout.details.element = element
      layout.details.key = container.keyType.map {
        self.layout(of: $0, without: exclusions?.inKeys)
      }
      return container.kind
    }
    if kind == .existential || kind == .constrainedExistential { return .dynamic }
    let hasOwnMirror = type is any CustomReflectable.Type && !(type is any MirroredAsStored.Type)
    if hasOwnMirror || type is any SIMD.Type || type is any Summarized.Type
      || depth > Self.deepestNesting
    {
      return .mirrored
    }
    guard RuntimeCheck.agreesWithMirror else { return .mirrored }
    layout.details.isIdentifiable = type is any Identifiable.Type
    switch kind {
    case .enumeration:
      return describeCases(of: layout, without: exclusions)
    case .structure, .tuple, .inlineArray, .object:
      guard let properties = metadata.storedProperties else { return .unreadable }
      setFields(of: layout, to: properties, without: exclusions)
      return kind == .object ? .object : .record
    default:
      return .mirrored
    }
  }

  private func describeCases(of layout: Layout, without exclusions: Exclusions?) -> Layout.Kind {
    guard let cases = layout.metadata.enumCases, !cases.isEmpty || layout.size == 0 else {
      // An enum imported from C has no case names, but has a raw value.
      return layout.type is any RawRepresentable.Type ? .mirrored : .unreadable
    }
    let described = cases.map { enumCase in
      Layout.Case(
        name: Name(enumCase.name),
        payload: enumCase.payload.map { self.layout(of: $0, without: exclusions?[enumCase.name]) },
        isIndirect: enumCase.isIndirect)
    }
    layout.details.cases = BorrowedArray(immortal: described)
    return .enumeration
  }

  private func setFields(
    of layout: Layout, to properties: [TypeMetadata.StoredProperty], without exclusions: Exclusions?
  ) {
    var fields: [Layout.Field] = []
    var taken: Set<String> = []
    for (index, property) in properties.enumerated() {
      guard var name = Self.shownName(ofStored: property.name) else { continue }
      let isLabelled = !name.isEmpty && !name.hasPrefix(".")
      if !isLabelled { name = String(index) }
      if name != property.name, properties.contains(where: { $0.name == name }) {
        name = property.name
      }
      // A subclass may reuse the name of a private property.
      while !taken.insert(name).inserted { name += "_" }
      guard exclusions?[name]?.isLeftOut != true else {
        if !TypeMetadata(property.type).isTrivial { layout.details.ignoresReference = true }
        continue
      }
      // An unowned reference may rightly outlive its object, and loading it then traps.
      let part =
        property.ownership == .unowned
        ? self.layout(of: property.type, shownAs: .opaque, labels: [])
        : self.layout(of: property.type, without: exclusions?[name])
      fields.append(
        Layout.Field(
          name: Name(name, key: isLabelled ? nil : "_" + name),
          layout: part, isLabelled: isLabelled,
          offset: property.offset, mirrorIndex: property.ownership == .weak ? index : nil))
    }
    layout.details.fields = BorrowedArray(immortal: fields)
    layout.details.idField = layout.indexOfField(named: "id")
  }

  /// The name that a property has in source; `nil` for storage that a macro or the compiler adds.
  static func shownName(ofStored name: String) -> String? {
    let lazyPrefix = "$__lazy_storage_$_"
    if name.hasPrefix(lazyPrefix) { return String(name.dropFirst(lazyPrefix.count)) }
    if name.hasPrefix("_$") || name == "$defaultActor" { return nil }
    return name.hasPrefix("_") && name.count > 1 ? String(name.dropFirst()) : name
  }

  /// Spreads traits through the new layouts, which may refer to each other in cycles.
  private func settleTraits() {
    while true {
      let behind = unsettled.filter { $0.traits != Self.traits(of: $0) }
      if behind.isEmpty { break }
      for layout in behind { layout.details.traits = Self.traits(of: layout) }
    }
    unsettled.removeAll()
  }

  private static func traits(of layout: Layout) -> Layout.Traits {
    let parts =
      [layout.element, layout.key] + layout.fields.map(\.layout) + layout.cases.map(\.payload)
    var traits = parts.reduce(into: Layout.Traits()) { $0.formUnion($1?.traits ?? []) }
    if [.object, .dynamic, .mirrored, .unreadable].contains(layout.kind) {
      traits.insert(.reference)
    }
    if layout.fields.contains(where: { $0.mirrorIndex != nil }) {
      traits.formUnion([.reference, .weakReference])
    }
    let details = layout.details
    if details.ignoresReference || (layout.kind == .opaque && !details.isTrivial) {
      traits.insert(.hiddenReference)
    }
    return traits
  }
}
