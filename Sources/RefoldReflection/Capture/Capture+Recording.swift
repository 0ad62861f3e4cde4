/// Where a recording differs from a diff's form: it says what rebuilding needs to know, and notes what
/// cannot be rebuilt.
extension Capture {
  /// A key path that gives `id` for so many elements is taken to be `\.id`.
  private static let sampledIDCount: Int = 8
  /// The size of the largest error that is asked for its description.
  private static let largestDescribed: Int = 1000

  /// Leaves room for the levels of a record, and of any type that does not hold itself.
  private static let deepestNesting: Int = LogFormat.deepestNesting - 112

  mutating func visitToRecord(_ value: Value, into spot: Spot, after previous: Value?) -> Bool {
    guard let outer = recording?.around else { return false }
    defer { recording?.around = outer }
    let (layout, recipe) = (value.layout, value.layout.recipe)
    recording?.around.context.enter(layout)
    recording?.around.nesting += layout.mostLevelsOfJSON
    if !recipe.isClass, layout.kind != .optional { recording?.around.isStructsOnlyVariable = false }
    let mayShareObject = layout.mayShareObject
    if mayShareObject, !outer.context.isInError { recording?.sharesObject = true }
    if (mayShareObject && layout.metadata.kind != .enumeration) || recipe.isUnseen {
      recording?.objectCount += 1
    }
    let isObject = recipe.isClass && layout.substitute == nil && layout.kind != .dynamic
    if outer.nesting > Self.deepestNesting {
      leaveUnrecorded(layout, because: .tooDeep, at: spot)
      return true
    }
    // Any other object is judged by its own class, which may be a subclass or a box.
    if isObject
      ? outer.context.isInError || layout.kind == .opaque || layout.kind == .unreadable
      : recipe.isUnseen
    {
      leaveUnrecorded(layout, because: recipe.cause, at: spot)
      return true
    }
    if recipe.method == .impossible {
      if !recipe.isUnseen, recipe.cause != .lock || !isObject { note(recipe.cause, at: spot) }
    } else if isObject, recording?.around.context.isInExistential == true {
      note(.objectInExistential, at: spot)
    }
    if recipe.method == .codable { return visitCodable(value, into: spot) }
    if layout.kind == .dynamic { return visitExistential(value, into: spot) }
    guard layout.mayHaveOwnIDs, Stack.callingApp({ hasOwnIDs(value) }) else {
      let isTakenApart = visitParts(of: value, into: spot, after: previous)
      if layout.recipe.method == .collection, [.record, .object].contains(spot.value.kind) {
        note(.privateStorage, at: spot)
      }
      return isTakenApart
    }
    note(.otherIDs, at: spot)
    let cells = allocateCells(1)
    let inner = self.spot(0, of: cells, in: spot, by: nil)
    inner.value = value
    _ = visitParts(of: value, into: inner, after: nil)
    spot.value = marked(layout.name, keys: [FormKey.ownIDs], cells)
    return true
  }

  /// Gives each shared object its id, now that all are known.
  mutating func finishRecording() {
    for object in recording?.sharedObjects.values.map({ $0 }) ?? [] {
      let cells = allocateCells(2)
      _ = cells.initialize(from: [
        arena.store(object.place?.text(using: scratch) ?? "state"), object.value,
      ])
      object.home.value = marked(
        object.value.layout.name, keys: [FormKey.id, FormKey.value], cells)
    }
    for (spot, owner) in recording?.weakSpots ?? []
    where spot.value.unwrapped(in: arena)?.kind == .object {
      recording?.around.context.owner = owner
      note(.uncountedReference, at: spot)
    }
  }

  /// Puts a marker in the place of a part.
  mutating func leaveUnrecorded(_ layout: Layout, because cause: Obstacle.Cause, at spot: Spot) {
    guard let marker = recording?.marker(for: layout) else { return }
    recording?.note(cause, at: spot.place, mendedBy: layout.type, isMarked: true)
    spot.value = arena.node(marker, parts: [])
  }

  /// For a part that can be shown, but not rebuilt.
  private mutating func note(_ cause: Obstacle.Cause, at spot: Spot) {
    guard let owner = recording?.around.context.owner else { return }
    recording?.note(cause, at: spot.place, mendedBy: owner, isMarked: false)
  }

  private func marked(_ name: Name, keys: [StaticString], _ cells: Cells) -> Value {
    let fields = keys.map { Name($0.description) }
    return node(
      LayoutBuilder.shared { $0.layout(named: name, kind: .record, fields: fields) }, keeping: cells
    )
  }

  private func hasOwnIDs(_ collection: Value) -> Bool {
    let elements = collection.elements(in: scratch).prefix(Self.sampledIDCount)
    guard let keyPath = collection.idKeyPath else { return !elements.isEmpty }
    return elements.contains { element in
      if element.layout.recipe.isClass, recording?.causeToAvoid(element) != nil { return false }
      let id = (element.loaded as? any Identifiable)?.id
      return id.map { $0 as? AnyHashable }
        != element.loaded[keyPath: keyPath].map { $0 as? AnyHashable }
    }
  }

  private mutating func visitCodable(_ value: Value, into spot: Spot) -> Bool {
    func isGivenBack<Subject: Codable>(_ subject: Subject, by data: Data) -> Bool {
      func isEqual<T: Equatable>(_ own: T) -> Bool {
        own == (try? LogFormat.makeDecoder().decode(Subject.self, from: data)) as? T
      }
      return (subject as? any Equatable).map { isEqual($0) } ?? true
    }
    guard let codable = value.loaded as? any Codable,
      let data = Stack.callingApp({ try? LogFormat.makeEncoder().encode(codable) }),
      let json = try? JSONTape.reading(data, JSONValue.init)
    else {
      leaveUnrecorded(value.layout, because: .privateStorage, at: spot)
      return true
    }
    if value.layout.options?.purpose == .recordingAction,
      !Stack.callingApp({ isGivenBack(codable, by: data) })
    {
      note(.lossyCodable, at: spot)
    }
    let cells = allocateCells(1)
    _ = cells.initialize(from: [arena.store(json)])
    spot.value = marked(value.layout.name, keys: [FormKey.codable], cells)
    return true
  }

  private mutating func visitExistential(_ value: Value, into spot: Spot) -> Bool {
    let content = value.opened(in: scratch)
    if content.layout.type is any Error.Type, let error = content.loaded as? any Error,
      RecordedError.fits(value.layout)
    {
      visit(error, content, into: spot)
      return true
    }
    if content.layout.recipe.isClass, !(content.layout.type is AnyKeyPath.Type),
      content.layout.substitute == nil,
      let (box, isNeeded) = StandIn.recorded(inBox: content.loaded, numbering: numbering)
    {
      let cells = allocateCells(1)
      substitute(
        box, for: content, into: self.spot(0, of: cells, in: spot, by: nil), after: nil)
      spot.value = node(
        isNeeded ? Self.dynamic(named: Name(FormKey.box)) : value.layout, keeping: cells)
      return true
    }
    if content.layout.isTuple, content.layout.type != Void.self { note(.unnamedType, at: spot) }
    return visit(content, inside: value, into: spot, after: nil)
  }

  /// An error is never an obstacle: if it cannot be rebuilt, its domain, code and description make a stand-in.
  private mutating func visit(
    _ error: any Error, _ content: Value, into spot: Spot
  ) {
    if let form = RecordedError.form(of: error) {
      spot.value = arena.store(form)
      return
    }
    // Of a system error, Swift can see only its user info.
    let isOfSystem = content.kind == .dynamic
    let shown =
      isOfSystem
      ? scratch.store(SystemError.plainUserInfo(of: error), content.layout.options) : content
    let earlierCount = recording?.objectCount
    if isOfSystem { recording?.objectCount += 1 }
    recording?.around.context.isInError = true
    recording?.around.nesting += 1
    let cells = allocateCells(3)
    _ = visit(shown, into: self.spot(2, of: cells, in: spot, by: nil), after: nil)
    // Describing it would describe any object in it, and go down to any depth.
    let isPlain =
      recording?.objectCount == earlierCount
      && cells[2].size(upTo: Self.largestDescribed, in: scratch) <= Self.largestDescribed
    let facts = Stack.callingApp { RecordedError.Facts(of: error, isDescribed: isPlain) }
    _ = cells.initialize(from: [arena.store(content.layout.name.json.string), arena.store(facts)])
    spot.value = marked(
      content.layout.name,
      keys: [FormKey.type, FormKey.error, isOfSystem ? FormKey.userInfo : FormKey.value], cells)
  }
}

extension Layout {
  /// A shared object has its id around it, and a dictionary may be a list of pairs.
  fileprivate var mostLevelsOfJSON: Int {
    kind == .optional ? 0 : recipe.isClass || kind.hasKeys ? 2 : 1
  }

  /// Whether it is an object, or may keep one behind what it shows.
  fileprivate var mayShareObject: Bool {
    guard !details.recipe.isClass else { return kind == .object || !(type is AnyKeyPath.Type) }
    guard kind == .mirrored, !details.isOfToolchain, recipe.method != .collection,
      metadata.kind != .optional
    else { return false }
    return LayoutBuilder.shared { $0.storedLayout(of: type, nil) }.traits.contains(.sharedStorage)
  }
}
