/// Rebuilding a value from its layout, with no conformance. It accepts every shape that decoding does.
///
/// Each method either fills its target, or throws and leaves it empty.
extension ValueDecoder {
  /// Makes a whole action or state.
  @inline(__always)
  func buildWhole(_ layout: Layout, in target: Slot) throws {
    guard layout.mayNeedContext else { return try build(layout, in: target) }
    let state = builder
    state.context = BuildContext(root: layout)
    defer { (state.context, state.objects) = (nil, nil) }
    let value = try layout.value(builtBy: { try build(layout, in: $0) })
    try resolveWaitingReferences()
    _ = layout.store(value, in: target)
  }

  var builder: BuildState { withSession { $0.builder } }
  var isByFields: Bool { withSession { $0.vocabulary.isByFields } }

  func names(of layout: Layout) -> BuildState.Names { withSession { $0.builder.names(of: layout) } }

  func build(_ layout: Layout, in target: Slot) throws {
    if needsFreshStack { return try onFreshStack { try build(layout, in: target) } }
    if role == .soleValue, presence == .flat { return try buildFlatValue(layout, in: target) }
    if let kind = layout.plainKind { return try build(kind, of: layout, in: target) }
    try buildInContext(layout, in: target)
  }

  @inline(never)
  private func buildInContext(_ layout: Layout, in target: Slot) throws {
    guard layout.mayNeedContext else { return try buildIndirectly(layout, in: target) }
    try inContext(of: layout) {
      if layout.recipe.hasOwnDecoding, !isByFields, try decodeAsWritten(layout, in: target) {
        return
      }
      try buildByRecipe(layout, in: target)
    }
  }

  func inContext(of layout: Layout, _ body: () throws -> Void) throws {
    if Stack.isLow { return try onFreshStack { try inContext(of: layout, body) } }
    let state = builder
    // References lead from one place to another, so the JSON's own depth is no bound.
    guard state.depth < 2 * LogFormat.deepestNesting else {
      throw corrupted(.refused(SyntaxFault.tooDeep))
    }
    let outer = state.context
    state.context?.enter(layout)
    state.depth += 1
    defer { (state.context, state.depth) = (outer, state.depth - 1) }
    try body()
  }

  func obstacle(_ cause: Obstacle.Cause, in layout: Layout) -> DecodingError {
    corrupted(.refused(Obstacle(cause, mendedBy: builder.context?.owner ?? layout.type)))
  }

  /// Gives an error of the app's, or of a collection's, this value's place.
  func placingErrors(_ body: () throws -> Void) throws {
    do {
      try body()
    } catch {
      throw error is DecodingError ? error : corrupted(.refused(error))
    }
  }

  private func buildByRecipe(_ layout: Layout, in target: Slot) throws {
    if layout.recipe.isClass, layout.kind != .dynamic {
      return try buildReference(layout, in: target)
    }
    try buildContent(layout, in: target)
  }

  func buildContent(_ layout: Layout, in target: Slot) throws {
    guard layout.recipe.method == .direct else { return try buildIndirectly(layout, in: target) }
    try build(layout.kind, of: layout, in: target)
  }

  @inline(__always)
  private func build(_ kind: Layout.Kind, of layout: Layout, in target: Slot) throws {
    switch kind {
    case .leaf(let leaf): try build(leaf, as: layout.type, size: layout.size, in: target)
    case .enumeration: try buildCase(of: layout, in: target)
    case .record: try buildFields(of: layout, in: target)
    case .optional: try buildOptional(layout, in: target)
    case .object: try buildObject(layout, in: target)
    case .dynamic: try buildExistential(layout, in: target)
    default: throw obstacle(.privateStorage, in: layout)
    }
  }

  private func buildIndirectly(_ layout: Layout, in target: Slot) throws {
    switch layout.recipe.method {
    case .collection:
      try buildCollection(layout, in: target)
    // Format 2 has some converted types in their `Codable` form.
    case .converted where presence != .value || node.key(FormKey.codable) == nil:
      try placingErrors {
        try layout.assemble(count: 1, in: target) { try buildSubstitute(of: layout, in: $0) }
      }
    case .codable, .converted:
      let key = presence == .value ? node.key(FormKey.codable) : nil
      key?.isRead = true
      try (key.map { moved(to: $0.value) } ?? self).decodeDynamically(layout, in: target)
    case .storage:
      try checkingMirror(of: layout, in: target, emptiesOnFailure: true) { stored in
        try buildContent(stored, in: target)
      }
    case .impossible, .direct:
      throw obstacle(layout.recipe.cause, in: layout)
    }
  }

  func buildSubstitute(of layout: Layout, in target: Slot) throws {
    guard let substitute = layout.substitute else { throw obstacle(.privateStorage, in: layout) }
    // A type that stands for itself has been through `buildReference` already.
    if substitute.type == layout.type {
      try buildContent(substitute, in: target)
    } else {
      try build(substitute, in: target)
    }
  }

  /// Sets what a value stores from what its mirror showed, which is right only if the mirror shows that again.
  func checkingMirror(
    of layout: Layout, in target: Slot, emptiesOnFailure: Bool, fill: (Layout) throws -> Void
  ) throws {
    let refusal = corrupted(.refused(Obstacle(.customMirror, mendedBy: layout.type)))
    guard let stored = layout.recipe.content else { throw refusal }
    guard isByFields else { return try fill(stored) }
    guard (try? fill(stored)) != nil else { throw refusal }
    let shown = try? JSONValue(parsing: RecordedForm(of: Value(layout: layout, in: target)).json)
    guard shown != JSONValue(node) else { return node.markRead() }
    if emptiesOnFailure { layout.destroy(target) }
    throw refusal
  }

  private func buildFlatValue(_ layout: Layout, in target: Slot) throws {
    var mayHaveFields = true
    if case .leaf = layout.unwrapped.kind { mayHaveFields = false }
    let value = try flatValue(of: layout.type, mayHaveFields: mayHaveFields) { decoder in
      try layout.value(builtBy: { try decoder.build(layout, in: $0) })
    }
    _ = layout.store(value, in: target)
  }

  /// A log that `Codable` wrote may hold a part in that part's own format. Returns whether it does.
  private func decodeAsWritten(_ layout: Layout, in target: Slot) throws -> Bool {
    if layout.recipe.isClass, layout.substitute == nil, builder.context?.isInExistential == true {
      return false
    }
    do {
      try decodeDynamically(layout, in: target)
      return true
    } catch {
      guard layout.recipe.method != .impossible else { throw error }
      if presence == .value, node.kind != .key { node.forgetReads() }
      return false
    }
  }

  func decodeDynamically(_ layout: Layout, in target: Slot) throws {
    func decodeValue<T: Decodable>(_ type: T.Type) throws {
      var decoder = self
      decoder.role = .plain
      target.initialize(to: try decoder.decode(type))
    }
    guard let type = layout.type as? any Decodable.Type else {
      throw obstacle(.privateStorage, in: layout)
    }
    try decodeValue(type)
  }

  private func buildOptional(_ layout: Layout, in target: Slot) throws {
    guard !decodeNil(), let wrapped = layout.element else { return layout.buildNil(in: target) }
    var content = self
    if wrapped.mayBeNil, presence == .value, let key = node.soleKey, key.spells(FormKey.some),
      key.value.endsInNull
    {
      key.isRead = true
      content = moved(to: key.value)
    }
    try content.build(wrapped, in: target.unchecked)
    layout.wrap(in: target)
  }
}

extension Layout {
  fileprivate var mayBeNil: Bool {
    kind == .optional || (substitute?.type != type && substitute?.mayBeNil == true)
  }
}

extension JSONNode {
  /// Whether this is `null`, `{"some":null}` and so on.
  fileprivate var endsInNull: Bool {
    kind == .null || soleKey.map { $0.spells(FormKey.some) && $0.value.endsInNull } == true
  }
}
