/// What a capture keeps track of when its result is to be recorded.
struct RecordingNotes {
  var obstacles: [Obstacle] = []
  var context: BuildContext
  /// Whether a change to a copy of the value could reach the original.
  var sharesObject: Bool = false
  var sharedObjects: [UnsafeRawPointer: CapturedObject] = [:]
  var weakSpots: [(spot: Capture.Spot, owner: Any.Type)] = []
}

/// Where a recording differs from a diff's form: it says what rebuilding needs to know, and notes what
/// cannot be rebuilt.
extension Capture {
  /// A key path that gives `id` for so many elements is taken to be `\.id`.
  private static let sampledIDCount: Int = 8

  mutating func visitToRecord(_ value: Value, into spot: Spot) -> Bool {
    guard let outer = recording?.context else { return false }
    defer { recording?.context = outer }
    let layout = value.layout
    recording?.context.enter(layout)
    if layout.mayShareObject, !outer.isInError { recording?.sharesObject = true }
    let isTooDeep = spot.place?.length ?? 0 > LogFormat.deepestNesting
    if layout.recipe.method == .impossible {
      note(layout.recipe.cause, at: spot)
    } else if layout.recipe.isClass, layout.substitute == nil, layout.kind != .dynamic,
      outer.isInExistential
    {
      note(.objectInExistential, at: spot)
    }
    let isSkippedObject = outer.isInError && layout.recipe.isClass && layout.substitute == nil
    if layout.kind == .unreadable || isSkippedObject || isTooDeep {
      spot.value = arena.node(Self.shape(of: layout.type, .opaque), parts: [])
      return true
    }
    if layout.recipe.method == .codable { return visitCodable(value, into: spot) }
    if layout.kind == .dynamic { return visitExistential(value, into: spot) }
    guard layout.mayHaveOwnIDs, Stack.callingApp({ hasOwnIDs(value) }) else {
      let isTakenApart = visitParts(of: value, into: spot, after: nil)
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
      recording?.context.owner = owner
      note(.uncountedReference, at: spot)
    }
  }

  private mutating func note(_ cause: Obstacle.Cause, at spot: Spot) {
    guard let notes = recording, notes.obstacles.count < 20 else { return }
    var obstacle = Obstacle(cause, mendedBy: notes.context.owner)
    obstacle.path = spot.place?.generalizedText ?? ""
    recording?.obstacles.append(obstacle)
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
      let id = (element.loaded as? any Identifiable)?.id
      return id.map { $0 as? AnyHashable }
        != element.loaded[keyPath: keyPath].map { $0 as? AnyHashable }
    }
  }

  private mutating func visitCodable(_ value: Value, into spot: Spot) -> Bool {
    guard let encodable = value.loaded as? any Encodable,
      let data = Stack.callingApp({ try? LogFormat.makeEncoder().encode(encodable) }),
      let json = try? JSONTape.reading(data, JSONValue.init)
    else {
      note(.privateStorage, at: spot)
      spot.value = arena.node(Self.shape(of: value.layout.type, .opaque), parts: [])
      return true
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
      let box = StandIn.value(inBox: content.loaded, numbering: numbering)
    {
      let cells = allocateCells(1)
      substitute(
        box, for: content, into: self.spot(0, of: cells, in: spot, by: nil), after: nil)
      spot.value = node(value.layout, keeping: cells)
      return true
    }
    if content.layout.isTuple, content.layout.type != Void.self { note(.unnamedType, at: spot) }
    return visit(content, inside: value, into: spot, after: nil)
  }

  /// An error is never an obstacle: if it cannot be recorded, its domain, code and description are kept.
  private mutating func visit(
    _ error: any Error, _ content: Value, into spot: Spot
  ) {
    if let form = RecordedError.form(of: error) {
      spot.value = arena.store(form)
      return
    }
    let cells = allocateCells(3)
    let facts = arena.store(Stack.callingApp { RecordedError.Facts(of: error) })
    _ = cells.initialize(from: [arena.store(content.layout.name.json.string), facts, content])
    let earlier = recording?.obstacles ?? []
    recording?.obstacles = []
    recording?.context.isInError = true
    if content.kind != .dynamic {
      _ = visit(content, into: self.spot(2, of: cells, in: spot, by: nil), after: nil)
    }
    let count = content.kind != .dynamic && recording?.obstacles.isEmpty == true ? 3 : 2
    recording?.obstacles = earlier
    spot.value = marked(
      content.layout.name, keys: Array([FormKey.type, FormKey.error, FormKey.value].prefix(count)),
      Cells(rebasing: cells.prefix(count)))
  }
}

extension Layout {
  /// Whether it is an object, or may keep one behind what it shows.
  fileprivate var mayShareObject: Bool {
    guard !recipe.isClass else { return !(type is AnyKeyPath.Type) }
    guard kind == .mirrored, !details.isOfToolchain, recipe.method != .collection,
      metadata.kind != .optional
    else { return false }
    return LayoutBuilder.shared { $0.storedLayout(of: type, nil) }.traits.contains(.sharedStorage)
  }
}
