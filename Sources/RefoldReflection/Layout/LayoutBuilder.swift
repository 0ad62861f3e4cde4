/// Builds layouts and remembers them for the life of the process.
final class LayoutBuilder {
  struct Key: Hashable {
    var type: ObjectIdentifier
    var options: LayoutOptions?
    /// Tells apart the layouts of one type that are not its own, as those of its mirrors.
    var shape: [String]?
  }

  private static let instance: Locked<LayoutBuilder> = Locked(LayoutBuilder())

  /// A generic enum can name ever larger types of itself; past this depth `Mirror` takes over.
  private static let deepestNesting: Int = 48

  private var layouts: [Key: Layout] = [:]
  private var count: Int = 0
  private var unsettled: [Layout] = []
  private var unfinished: Set<Int> = []
  private var depth: Int = 0

  var isTooDeep: Bool { depth > Self.deepestNesting }

  static func shared(_ body: (LayoutBuilder) -> Layout) -> Layout {
    instance.locked { builder in
      defer { builder.settleTraits() }
      return body(builder)
    }
  }

  func layout(of type: Any.Type, _ options: LayoutOptions?) -> Layout {
    if options.dropsPart { return layout(of: type, shownAs: .opaque, labels: []) }
    return layout(of: type, as: Key(type: ObjectIdentifier(type), options: options)) { layout in
      depth += 1
      layout.details.kind = describe(layout, options)
      if options.isRecording { setRecipe(of: layout, options) }
      depth -= 1
    }
  }

  /// The layout of a part of another value.
  func shownLayout(of type: Any.Type, _ options: LayoutOptions?) -> Layout {
    layout(of: Self.shownType(of: type, options), options)
  }

  /// The layout with this key, which `complete` fills in if it is new.
  func layout(of type: Any.Type, as key: Key, complete: (Layout) -> Void) -> Layout {
    if let known = layouts[key] {
      // A type that holds itself can nest more deeply than a log allows.
      if key.options.isRecording, unfinished.contains(known.number) {
        known.details.recipe.traits.insert(.obstacle)
      }
      return known
    }
    let layout = blankLayout(
      of: type, named: Name(shortName(of: type), key: qualifiedName(of: type)))
    layout.details.isOfToolchain = isOfToolchain(type)
    layout.details.options = key.options.map(Immortal.init)
    layouts[key] = layout
    unsettled.append(layout)
    unfinished.insert(layout.number)
    complete(layout)
    if key.options.isRecording { layout.details.ownership = layout.findOwnership() }
    unfinished.remove(layout.number)
    return layout
  }

  /// A new layout that says only how the type's values are stored.
  func blankLayout(of type: Any.Type, named name: Name) -> Layout {
    let metadata = TypeMetadata(type)
    let details = Layout.Details(
      number: count, kind: .opaque, type: type, operations: typeOperations(for: type), name: name,
      size: metadata.size, stride: metadata.stride, alignment: metadata.alignment,
      isTrivial: metadata.isTrivial,
      isTuple: metadata.kind == .tuple || metadata.kind == .inlineArray, isOfToolchain: false)
    count += 1
    return Layout(storage: Immortal(details))
  }

  private func describe(_ layout: Layout, _ options: LayoutOptions?) -> Layout.Kind {
    let type = layout.type
    guard options?.isLeftOut != true else {
      layout.details.recipe.refuse(because: .leftOut, isUnseen: true)
      return .opaque
    }
    // No conformance may be asked of a type that cannot be copied.
    guard layout.metadata.isCopyable else { return describeOpaque(layout) }
    if options?.leavesOutFreshValues == true, isMadeAfresh(type) { return .opaque }
    if let conversion = conversion(for: type, options) {
      return describe(layout, convertedBy: conversion, options)
    }
    if let leaf = Leaf(type) {
      layout.details.isCollectionByConformance = type is any Collection.Type
      layout.details.isBlind = type == PartialSymbol.self
      return .leaf(leaf)
    }
    // The first test of a conformance searches the whole program, so none is asked that cannot hold.
    let isStandardStruct = layout.details.isOfToolchain && layout.metadata.kind == .structure
    guard let kind = layout.metadata.kind, !(isStandardStruct && type is any AddressType.Type)
    else {
      return describeOpaque(layout)
    }
    if kind == .optional, let optional = type as? any OptionalType.Type {
      layout.details.element = shownLayout(of: optional.wrappedType, options)
      return options.usesMirrorAlone ? .mirrored : .optional
    }
    if isStandardStruct, let container = type as? any StandardContainer.Type {
      return describe(layout, as: CollectionShape(standard: container), options)
    }
    if kind == .existential || kind == .constrainedExistential { return .dynamic }
    guard !isTooDeep, kind != .enumeration || !options.usesMirrorAlone else {
      return .mirrored
    }
    layout.details.identity = Self.computedIdentity(of: type, options)
    layout.details.idKeyPathOffset = CollectionShape.idKeyPathOffset(in: type)
    if let shape = CollectionShape(library: type) { return describe(layout, as: shape, options) }
    let shownType = Self.shownType(of: type, options)
    if shownType != type { layout.details.rawValue = self.layout(of: shownType, options) }
    if options.isRecording, let kind = describeForRecording(layout, options) { return kind }
    return layout.hasOwnMirror || StandIn.applies(to: type)
      ? .mirrored : describeStorage(of: layout, options)
  }

  /// Describes a type by what it stores, whatever its mirror shows.
  func describeStorage(of layout: Layout, _ options: LayoutOptions?) -> Layout.Kind {
    switch layout.metadata.kind {
    case .enumeration:
      return describeCases(of: layout, options)
    case .structure, .tuple, .inlineArray, .object:
      guard let properties = layout.metadata.storedProperties else { return .unreadable }
      let unlisted = layout.metadata.unlistedBytes
      // Padding holds anything, so it must not be compared. An action is only rebuilt.
      let hidesUnlisted = unlisted?.mayBePadding == true && options?.purpose != .recordingAction
      let words = hidesUnlisted ? [] : unlisted?.words ?? []
      setFields(of: layout, to: properties + words.map { $0.asRecorded(options) }, options)
      layout.details.isBlind =
        layout.metadata.hasTailElements || hidesUnlisted
        || (layout.metadata.keepsValuesOutOfSight && !layout.metadata.isManagedBuffer)
      layout.details.isCollectionByConformance =
        layout.type is any Collection.Type
      return layout.metadata.kind == .object ? .object : .record
    default:
      return .mirrored
    }
  }

  private func describe(
    _ layout: Layout, convertedBy conversion: any Conversion.Type, _ options: LayoutOptions?
  )
    -> Layout.Kind
  {
    layout.details.conversion = conversion
    layout.details.identity = Self.computedIdentity(of: layout.type, options)
    layout.details.substitute =
      conversion.substituteType == layout.type
      ? storedLayout(of: layout.type, options) : shownLayout(of: conversion.substituteType, options)
    if !conversion.runsAppCode, layout.substitute?.kind == .record {
      let key = Key(type: ObjectIdentifier(layout.type), options: options, shape: ["named"])
      layout.details.namedSubstitute = self.layout(of: conversion.substituteType, as: key) {
        ($0.details.name, $0.details.isTuple, $0.details.isOfToolchain) = (layout.name, false, true)
        $0.details.kind = describeStorage(of: $0, options)
      }
    }
    return .mirrored
  }

  private func describeOpaque(_ layout: Layout) -> Layout.Kind {
    layout.details.isBlind = !namesSystemLock(layout.name.string)
    return .opaque
  }

  private func describe(_ layout: Layout, as shape: CollectionShape, _ options: LayoutOptions?)
    -> Layout.Kind
  {
    layout.details.contents = shape.contents
    layout.details.isIndexedByPosition = shape.isIndexedByPosition
    layout.details.hasUniqueElements = shape.hasUniqueElements
    layout.details.element = shownLayout(of: shape.element, options?.inEveryElement)
    layout.details.key = shape.key.map { shownLayout(of: $0, options?.inKeys) }
    return shape.kind
  }

  private func describeCases(of layout: Layout, _ options: LayoutOptions?) -> Layout.Kind {
    guard let cases = layout.metadata.enumCases, !cases.isEmpty || layout.size == 0 else {
      return Leaf(integerOfCEnum: layout.type).map(Layout.Kind.leaf)
        ?? (layout.type is any RawRepresentable.Type ? .mirrored : .unreadable)
    }
    let described = cases.map { enumCase in
      Layout.Case(
        name: Name(enumCase.name),
        payload: enumCase.payload.map { shownLayout(of: $0, options?[enumCase.name]) },
        isIndirect: enumCase.isIndirect)
    }
    layout.details.cases = BorrowedArray(immortal: described)
    return .enumeration
  }

  private func isMadeAfresh(_ type: Any.Type) -> Bool {
    type == Date.self || type == UUID.self || type == ObjectIdentifier.self
  }

  private static func computedIdentity(of type: Any.Type, _ options: LayoutOptions?)
    -> Layout.Identity?
  {
    let lineage = TypeMetadata(type).lineage
    let declared = options?.idKeyPaths.last { keyPath in
      lineage.contains { $0.type == Swift.type(of: keyPath).rootType }
    }
    if let declared { return .keyPath(Immortal(declared)) }
    func idType<T: Identifiable>(of _: T.Type) -> Any.Type { T.ID.self }
    guard TypeMetadata(type).kind != .tuple, let identifiable = type as? any Identifiable.Type
    else { return nil }
    // An address is no id: it differs from run to run.
    return idType(of: identifiable) == ObjectIdentifier.self ? nil : .conformance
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
    let details = layout.details
    let parts =
      [layout.element, layout.key, layout.substitute] + layout.fields.map(\.layout)
      + layout.cases.map(\.payload)
    var traits = parts.reduce(into: Layout.Traits()) { $0.formUnion($1?.traits ?? []) }
    if [.object, .dynamic, .mirrored, .unreadable].contains(layout.kind) {
      traits.insert(.reference)
      let isConstant = details.isTrivial || layout.type is AnyKeyPath.Type
      if !isConstant { traits.insert(.sharedStorage) }
    }
    if layout.fields.contains(where: \.access.isUncounted) {
      traits.formUnion([.reference, .weakReference, .sharedStorage])
    }
    if details.ignoresReference || (layout.kind == .opaque && !details.isTrivial) {
      traits.insert(.hiddenReference)
    }
    if layout.kind.isCollection { traits.insert(.collection) }
    if details.isBlind { traits.insert(.blindSpot) }
    traits.formUnion(details.recipe.traits)
    return traits
  }
}

extension TypeMetadata.StoredProperty {
  /// A whole word of a union may be an address, which no log may hold or make.
  fileprivate func asRecorded(_ options: LayoutOptions?) -> Self {
    guard options.isRecording, type == UInt64.self else { return self }
    return Self(name: name, type: UnsafeRawPointer.self, offset: offset)
  }
}
