/// Why a value could not be captured.
package struct ReflectionError: Error, CustomStringConvertible {
  let typeName: String

  package var description: String {
    "\(typeName) was built without reflection metadata, so its fields cannot be seen; "
      + "build it with reflection metadata, or leave it out with .ignoring"
  }
}

extension Arena {
  /// A copy of `value` that no later mutation can change.
  ///
  /// It keeps none of the value's objects alive, which would stop weak references becoming nil.
  ///
  /// - Parameters:
  ///   - value: A view of live memory.
  ///   - previous: An earlier capture, still alive, whose unchanged parts need no second look.
  ///   - numbering: That of any capture which this one is to be compared with.
  package func capture(_ value: Value, after previous: Value? = nil, numbering: Numbering)
    throws(ReflectionError) -> Value
  {
    let value = value.shown
    guard value.layout.mayHoldReference else { return copy(value) }
    return try walk(value, after: previous, numbering: numbering).result
  }

  func walk(_ value: Value, after previous: Value?, numbering: Numbering) throws(ReflectionError)
    -> (result: Value, notes: RecordingNotes?)
  {
    var capture = Capture(of: value, into: self, numbering: numbering, sortsEntries: false)
    var result = try capture.run(after: previous)
    // Which path to a shared object comes first must not depend on hash order.
    if capture.objects.areShared, capture.hasMetHashOrder {
      capture = Capture(of: value, into: self, numbering: numbering, sortsEntries: true)
      result = try capture.run(after: previous)
    }
    hasMetSharedObject = hasMetSharedObject || capture.objects.areShared
    return (result, capture.recording)
  }
}

/// One walk over the parts of a value that may hold references.
///
/// Each visit writes a part's value into a `Spot`: a node, or else a view of memory that is not the
/// arena's, which whatever has the spot must then copy.
struct Capture {
  /// Where a part goes, and how it was reached.
  struct Spot {
    let cell: UnsafeMutablePointer<Value>
    let place: Place?

    var value: Value {
      get { cell.pointee }
      nonmutating set { cell.initialize(to: newValue) }
    }
  }

  typealias Cells = UnsafeMutableBufferPointer<Value>

  let arena: Arena
  /// Holds what is needed only during the walk.
  let scratch: Arena = Arena()
  let numbering: Numbering
  var objects: ObjectQueue = ObjectQueue()
  var hasMetHashOrder: Bool = false
  /// `nil` unless the value is captured to be recorded.
  var recording: RecordingNotes?
  private var error: ReflectionError?
  private let root: Value
  let sortsEntries: Bool
  /// A value with any of these is taken apart. Any other is copied whole.
  private let openedTraits: Layout.Traits

  init(of root: Value, into arena: Arena, numbering: Numbering, sortsEntries: Bool) {
    self.root = root
    self.arena = arena
    self.numbering = numbering
    self.sortsEntries = sortsEntries
    guard !root.layout.options.isRecording else {
      self.recording = RecordingNotes(for: root)
      self.openedTraits = [.reference, .obstacle]
      return
    }
    // Only a weak reference could tell that a copied closure keeps something alive.
    self.openedTraits =
      root.layout.traits.contains(.weakReference) ? [.reference, .hiddenReference] : .reference
  }

  static func shape(
    of type: Any.Type, _ kind: Layout.Kind, labels: [String] = [], isBlind: Bool = false
  ) -> Layout {
    LayoutBuilder.shared { $0.layout(of: type, shownAs: kind, labels: labels, isBlind: isBlind) }
  }

  mutating func run(after previous: Value?) throws(ReflectionError) -> Value {
    let spot = Spot(cell: arena.allocate(Value.self, count: 1), place: nil)
    _ = visit(root, into: spot, after: previous)
    own(spot.cell)
    visitWaitingObjects()
    if recording != nil { finishRecording() }
    if let error { throw error }
    return spot.value
  }

  /// Returns false if the value turns out to hold no reference, and so may be copied whole.
  mutating func visit(_ value: Value, into spot: Spot, after previous: Value?)
    -> Bool
  {
    spot.value = value
    guard !value.layout.traits.isDisjoint(with: openedTraits), error == nil else { return false }
    if let previous, previous.layout == value.layout, value.hasSameBytes(as: previous) {
      return false
    }
    if Stack.isLow {
      return Stack.onFresh { visit(value, into: spot, after: previous) }
    }
    guard recording == nil else { return visitToRecord(value, into: spot, after: previous) }
    return visitParts(of: value, into: spot, after: previous)
  }

  mutating func visitParts(
    of value: Value, into spot: Spot, after previous: Value?
  )
    -> Bool
  {
    let alike = previous?.layout == value.layout ? previous : nil
    switch value.kind {
    case .record:
      return visitFields(of: value, at: value.address, into: spot, after: alike)
    case .optional:
      return visit(value.wrapped, inside: value, into: spot, after: alike?.wrapped)
    case .enumeration:
      let earlier = alike?.payload(in: scratch)
      return visit(
        value.payload(in: scratch), inside: value, into: spot, after: earlier)
    case .dynamic:
      let earlier = alike?.opened(in: scratch)
      return visit(
        value.opened(in: scratch), inside: value, into: spot, after: earlier)
    case .array, .set, .dictionary, .orderedDictionary:
      let (keys, elements) = value.entries(in: scratch)
      let contents = Contents(
        layout: value.layout, keys: value.kind.hasKeys ? keys : nil, elements: elements,
        idKeyPath: value.idKeyPath)
      return visit(contents, into: spot, after: alike?.elements(in: scratch))
    case .object, .mirrored:
      visitReference(value, into: spot, after: previous)
    case .unreadable:
      error = ReflectionError(typeName: qualifiedName(of: value.layout.type))
    case .opaque:
      spot.value = arena.node(value.layout, parts: [])
    case .leaf, .reference:
      return false
    }
    return true
  }

  func allocateCells(_ count: Int) -> Cells {
    Cells(start: arena.allocate(Value.self, count: count), count: count)
  }

  /// The spot for one part of what goes in `outer`.
  func spot(_ index: Int, of cells: Cells, in outer: Spot, by step: Place.Component?) -> Spot {
    Spot(
      cell: cells.baseAddress.unsafelyUnwrapped + index,
      place: step.map { Place($0, from: outer.place, in: arena) } ?? outer.place)
  }

  func node(_ layout: Layout, keeping cells: Cells, tag: Int = 0) -> Value {
    for index in cells.indices { own(cells.baseAddress.unsafelyUnwrapped + index) }
    return Value(layout: layout, parts: UnsafeBufferPointer(cells), tag: tag, in: arena)
  }

  /// Copies a part that is still a view of other memory.
  func own(_ cell: UnsafeMutablePointer<Value>) {
    let part = cell.pointee
    guard error == nil, !part.holdsReference else { return }
    cell.pointee = part.kind == .opaque ? arena.node(part.layout, parts: []) : arena.copy(part)
  }

  /// - Parameter base: Where the fields' offsets count from.
  mutating func visitFields(
    of value: Value, at base: UnsafeRawPointer, into spot: Spot, after previous: Value?
  ) -> Bool {
    let details = value.layout.details
    let cells = allocateCells(details.fields.count)
    var isTakenApart =
      value.kind == .object
      || (details.ignoresReference && openedTraits.contains(.hiddenReference))
    for (index, field) in details.fields.enumerated() {
      let part = read(field, of: value, at: base)
      guard !part.layout.traits.isDisjoint(with: openedTraits) else {
        cells.initializeElement(at: index, to: part)
        isTakenApart = isTakenApart || field.access != .direct
        continue
      }
      let inner = self.spot(index, of: cells, in: spot, by: .field(field.name))
      recording?.around.isStructsOnlyVariable = field.isStructsOnlyVariable
      let isReplaced = visit(part, into: inner, after: previous?.field(index))
      if field.isWeak { recording?.weakSpots.append((inner, value.layout.type)) }
      isTakenApart = isTakenApart || isReplaced || field.access != .direct
    }
    guard isTakenApart else { return false }
    spot.value = node(value.layout, keeping: cells, tag: value.countByConformance ?? 0)
    return true
  }

  private func read(_ field: Layout.Field, of value: Value, at base: UnsafeRawPointer) -> Value {
    switch field.access {
    case .weak(let index):
      let loaded = Mirror(reflecting: value.loaded).valueWithInherited(at: index)
      return scratch.store(loaded, as: field.layout)
    case .unowned:
      if let symbol = StandIn.symbol(forUnownedAt: base + field.offset) {
        return scratch.store(symbol)
      }
    case .bits(let count):
      let bits = UnsafeRawBufferPointer(start: base + field.offset, count: count)
      return scratch.store(StandIn.symbol(forBits: bits, numbering: numbering))
    case .direct:
      break
    }
    return Value(layout: field.layout, address: base + field.offset)
  }

  /// Visits the one part of an optional, an enum or an existential.
  mutating func visit(
    _ content: Value?, inside value: Value, into spot: Spot, after previous: Value?
  ) -> Bool {
    guard let content else { return false }
    let isCase = value.kind == .enumeration
    let cells = allocateCells(1)
    let inner = self.spot(0, of: cells, in: spot, by: isCase ? .field(value.caseName) : nil)
    guard visit(content, into: inner, after: previous) else { return false }
    // What stands in for the content may be of another type, and the real one's name must not be lost.
    let isRenamed =
      value.kind == .dynamic
      && (content.layout.substitute != nil
        || (inner.value.layout.type != content.layout.type
          && content.layout.metadata.kind == .structure))
    let layout = isRenamed ? Self.dynamic(named: content.layout.name) : value.layout
    spot.value = node(layout, keeping: cells, tag: isCase ? value.tag : 0)
    return true
  }
}
