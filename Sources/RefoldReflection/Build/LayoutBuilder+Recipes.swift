/// What a layout for recording has beyond one for showing.
extension LayoutBuilder {
  func conversion(for type: Any.Type, _ options: LayoutOptions?) -> (any Conversion.Type)? {
    func own<T: Recordable>(_: T.Type) -> any Conversion.Type { OwnConversion<T>.self }
    func standard<T: Substitutable>(_: T.Type) -> any Conversion.Type { StandardConversion<T>.self }
    func observed<T: ObservedWrapper>(_: T.Type) -> any Conversion.Type {
      ObservedConversion<T>.self
    }
    func raw<T: RawRepresentable>(_: T.Type) -> any Conversion.Type { RawConversion<T>.self }
    func request<T>(_: T.Type) -> any Conversion.Type { RequestConversion<T>.self }
    // A generic type can name ever larger substitutes of itself.
    guard !isTooDeep, TypeMetadata(type).kind != .tuple else { return nil }
    if let recordable = type as? any Recordable.Type { return own(recordable) }
    if let wrapper = type as? any ObservedWrapper.Type { return observed(wrapper) }
    if options.isRecording, TypeMetadata(type).isEnumWithoutCaseNames,
      Leaf(integerOfCEnum: type) == nil,
      let representable = type as? any RawRepresentable.Type
    {
      return raw(representable)
    }
    guard options.isRecording, isOfToolchain(type), Leaf(type) == nil else { return nil }
    if StandIn.isNamed("URLRequest", type) { return _openExistential(type, do: request) }
    return (type as? any Substitutable.Type).map { standard($0) }
  }

  /// `nil` for a type that is read just as it is for a diff.
  func describeForRecording(_ layout: Layout, _ options: LayoutOptions?) -> Layout.Kind? {
    let (type, metadata) = (layout.type, layout.metadata)
    let keepsMirror =
      layout.hasOwnMirror && (options?.purpose == .recordingState || type is any Sequence.Type)
    if SystemError.isOne(type) { return .dynamic }
    if metadata.kind == .object { layout.details.recipe.sharing = metadata.sharing }
    if layout.recipe.sharing == .lockHolder { layout.details.recipe.refuse(because: .lock) }
    if metadata.keepsValuesOutOfSight, layout.recipe.sharing != .lockHolder {
      layout.details.recipe.refuse(because: .privateStorage, isUnseen: true)
      return .opaque
    }
    if metadata.isPlainCStruct { return describeStorage(of: layout, options) }
    guard metadata.isOfSystem else {
      return keepsMirror || StandIn.applies(to: type) ? nil : describeStorage(of: layout, options)
    }
    guard metadata.kind == .structure, type is any Codable.Type, layout.details.rawValue == nil,
      !StandIn.isNamed("IndexSet", type)
    else { return nil }
    layout.details.recipe.method = .codable
    return .mirrored
  }

  func setRecipe(of layout: Layout, _ options: LayoutOptions?) {
    guard layout.metadata.isCopyable else { return layout.details.recipe.refuse(because: .lock) }
    if layout.recipe.method == .direct { chooseMethod(for: layout, options) }
    let isStandard = layout.metadata.kind == .optional || layout.hasStandardContents
    layout.details.recipe.isClass = layout.metadata.isClass
    if Leaf(layout.type) == nil, !isStandard, layout.type is any Decodable.Type,
      !layout.hasSynthesizedCodingKeys
    {
      layout.details.recipe.hasOwnDecoding = true
      layout.details.recipe.traits.insert(.appCode)
    }
  }

  /// For a layout of what a struct, a class or an enum stores.
  func setRecipe(ofStorage layout: Layout, _ options: LayoutOptions?) {
    let metadata = layout.metadata
    guard layout.kind == .record || layout.kind == .object else {
      if layout.kind != .enumeration {
        layout.details.recipe.refuse(because: .noMetadata, isUnseen: true)
      }
      return
    }
    let hidden = (metadata.storedProperties ?? []).filter {
      Self.shownName(ofStored: $0.name) == nil
    }
    let added = hidden.map {
      Layout.Field(
        name: Name($0.name), layout: self.layout(of: $0.type, options?.inKeys), offset: $0.offset)
    }
    layout.details.recipe.parts = BorrowedArray(immortal: layout.fields + added)
    if layout.kind == .object || !added.isEmpty { layout.details.recipe.traits.insert(.appCode) }
    let isPrivate =
      metadata.lineage.contains(where: \.isOfSystem) && !metadata.isPlainCStruct
      && (layout.size > 0 && layout.details.rawValue == nil)
    if isPrivate || !added.allSatisfy(\.layout.canBeMadeAfresh) {
      layout.details.recipe.refuse(
        because: .privateStorage, isUnseen: isPrivate && metadata.isOfSystem)
    } else if layout.fields.contains(where: { $0.access == .unowned }) {
      layout.details.recipe.refuse(because: .uncountedReference)
    } else if layout.fields.contains(where: { $0.layout.isImprovised }) {
      layout.details.recipe.refuse(because: .lock)
    }
  }

  private func chooseMethod(for layout: Layout, _ options: LayoutOptions?) {
    if let conversion = layout.details.conversion {
      layout.details.recipe.method = .converted
      layout.details.recipe.assembler = conversion
      if conversion.runsAppCode { layout.details.recipe.traits.insert(.appCode) }
      return
    }
    switch layout.kind {
    case .leaf(let leaf):
      let isAddress = leaf == .symbol || layout.type == StaticString.self
      let isType = layout.metadata.kind == .metatype || layout.metadata.kind == .existentialMetatype
      if isAddress || isType { layout.details.recipe.refuse(because: .closure) }
    case .optional, .enumeration, .reference:
      break
    case .dynamic:
      layout.details.recipe.traits.insert(.appCode)
    case .record, .object, .unreadable:
      setRecipe(ofStorage: layout, options)
    case .array, .set, .dictionary, .orderedDictionary:
      setRecipe(ofCollection: layout, options)
    case .mirrored:
      setRecipe(ofMirrored: layout, options)
    case .opaque:
      layout.details.recipe.refuse(because: .closure)
    }
  }

  private func setRecipe(ofMirrored layout: Layout, _ options: LayoutOptions?) {
    let metadata = layout.metadata
    // Only a recorder meets these, and it rebuilds nothing.
    if options.usesMirrorAlone, metadata.kind == .enumeration || metadata.kind == .optional {
      return
    }
    if layout.type is any Sequence.Type, metadata.kind == .structure,
      !metadata.isOfSystem || StandIn.isNamed("IndexSet", layout.type)
    {
      return setRecipe(ofCollection: layout, options)
    }
    guard !metadata.isOfSystem, layout.hasOwnMirror, !isTooDeep else {
      let isAddress = layout.type is AnyKeyPath.Type || layout.type == ObjectIdentifier.self
      return layout.details.recipe.refuse(
        because: isAddress ? .closure : .privateStorage, isUnseen: !isAddress && metadata.isOfSystem
      )
    }
    layout.details.recipe.method = .storage
    layout.details.recipe.content = storedLayout(of: layout.type, options)
    layout.details.recipe.traits.insert(.appCode)
  }

  private func setRecipe(ofCollection layout: Layout, _ options: LayoutOptions?) {
    guard let maker = CollectionMaker(for: layout.type) else {
      return layout.details.recipe.refuse(
        because: layout.details.idKeyPathOffset == nil ? .privateStorage : .otherIDs)
    }
    var recipe = layout.recipe

    recipe.method = .collection
    recipe.assembler = maker.assembler
    recipe.content = shownLayout(of: maker.element, options?.inEveryElement)
    recipe.key = maker.key.map { shownLayout(of: $0, options?.inKeys) }
    // Hashing is the app's code too, unless the keys are leaves.
    let hashed = layout.kind == .array ? nil : recipe.key ?? recipe.content
    if !layout.hasStandardContents
      || hashed.map({ !isOfToolchain($0.type) }) == true
    {
      recipe.traits.insert(.appCode)
    }
    if layout.mayHaveOwnIDs { recipe.traits.insert(.obstacle) }
    layout.details.recipe = recipe
  }
}

extension Layout {
  /// Whether a collection's ids need not follow from its elements.
  var mayHaveOwnIDs: Bool { details.idKeyPathOffset != nil || details.isIndexedByPosition }

  fileprivate var hasStandardContents: Bool {
    if case .standard = details.contents { true } else { false }
  }

  /// Whether a value can be made from no JSON at all, as an observation registrar can.
  fileprivate var canBeMadeAfresh: Bool {
    metadata.isCopyable && (substitute?.type == Void.self || type is any Decodable.Type)
  }

  /// Whether its keys are the compiler's, and so its `Codable` JSON is its fields under their names.
  fileprivate var hasSynthesizedCodingKeys: Bool {
    guard kind == .record || kind == .enumeration, metadata.codingKeys?.isPrivate == true,
      let keys = metadata.codingKeys?.type(),
      !(keys is any RawRepresentable.Type), let names = TypeMetadata(keys).enumCases?.map(\.name)
    else { return false }
    let own = metadata.enumCases.flatMap { kind == .enumeration ? $0.map(\.name) : nil }
    return Set(names) == Set(own ?? metadata.storedProperties?.map(\.name) ?? [])
  }
}

extension TypeMetadata {

  fileprivate var codingKeys: TypeDescriptor? {
    RuntimeCheck.agreesWithMirror
      ? descriptor.flatMap { TypeDescriptor.codingKeys[TypeDescriptor(address: $0)] } : nil
  }

  /// What its `CodingKeys` call its fields, where that differs.
  var codingNames: [String: String] {
    guard kind != .tuple, type is any Decodable.Type || type is any Encodable.Type,
      let keys = codingKeys?.type()
    else { return [:] }
    let pairs = RefoldReflection.enumCases(of: keys)?.map {
      ($0.name, ($0.value as? any CodingKey)?.stringValue ?? $0.name)
    }
    return Dictionary((pairs ?? []).filter { $0.0 != $0.1 }) { first, _ in first }
  }

  /// A C struct, such as `CGPoint`, has only public fields.
  fileprivate var isPlainCStruct: Bool {
    let isGeometry = ["Foundation.CG", "Foundation._NSRange"].contains(
      where: qualifiedName(of: type).hasPrefix)
    return isCStruct || (kind == .structure && isGeometry && storedProperties?.isEmpty == false)
  }
}
