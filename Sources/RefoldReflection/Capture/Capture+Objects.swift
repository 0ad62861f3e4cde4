/// The objects that a capture has met. They are visited nearest first, and each only once.
struct ObjectQueue {
  fileprivate struct Sighting {
    let object: Value
    let spot: Capture.Spot
    let previous: Value?
    let owner: CapturedObject?
    let nesting: Int
  }

  /// How many sightings there have been.
  fileprivate(set) var count: Int = 0
  /// Whether one was reached by two paths, neither of them inside it.
  fileprivate(set) var areShared: Bool = false
  /// By the lengths of their paths.
  fileprivate var waiting: [[Sighting]] = []
  fileprivate var visited: [UnsafeRawPointer: CapturedObject] = [:]
  /// The one that is being visited.
  fileprivate var current: CapturedObject?
}

extension Capture {
  private static let dynamic: Layout = .of(Any.self)

  /// The layout of a dynamic value whose content is shown as a value of another type.
  static func dynamic(named name: Name) -> Layout {
    LayoutBuilder.shared { $0.layout(named: name, kind: .dynamic, fields: []) }
  }

  /// Visits an object, or a value that only its mirror can show.
  mutating func visitReference(
    _ value: Value, into spot: Spot, after previous: Value?
  ) {
    guard value.layout.metadata.isClass else {
      return visitMirrored(value, into: spot, after: previous)
    }
    let actual: Any.Type = type(of: value.address.read(as: AnyObject.self))
    guard actual != value.layout.type, value.layout.substitute == nil else {
      return sight(value, into: spot, after: previous)
    }
    let exact = Value(layout: .of(actual, value.layout.options), address: value.address)
    // The system's own subclasses differ from platform to platform.
    guard
      exact.kind != .mirrored || !isOfToolchain(value.layout.type)
        || !exact.layout.metadata.isSystemClass
    else {
      return sight(exact, into: spot, after: previous)
    }
    let cells = allocateCells(1)
    let inner = self.spot(0, of: cells, in: spot, by: nil)
    sight(exact, into: inner, after: previous?.unwrapped(in: scratch))
    spot.value = node(
      exact.layout.substitute == nil ? Self.dynamic : Self.dynamic(named: exact.layout.name),
      keeping: cells)
  }

  mutating func visitWaitingObjects() {
    var length = 0
    while length < objects.waiting.count {
      objects.visited.reserveCapacity(objects.count)
      var index = 0
      while index < objects.waiting[length].count {
        visit(objects.waiting[length][index])
        index += 1
      }
      length += 1
    }
  }

  private mutating func sight(
    _ object: Value, into spot: Spot, after previous: Value?
  ) {
    // A boxed string or number is a value, however many paths lead to it.
    if object.kind == .mirrored, object.layout.substitute == nil,
      let content = StandIn.value(inBox: object.loaded, numbering: numbering)
    {
      return substitute(content, for: object, into: spot, after: previous)
    }
    if let cause = recording?.causeToAvoid(object) {
      return leaveUnrecorded(object.layout, because: cause, at: spot)
    }
    let length = spot.place?.length ?? 0
    while objects.waiting.count <= length { objects.waiting.append([]) }
    objects.waiting[length].append(
      ObjectQueue.Sighting(
        object: object, spot: spot, previous: previous, owner: objects.current,
        nesting: recording?.around.nesting ?? 0))
    objects.count += 1
    // Its turn will fill the spot. Until then it must only look as if it needed no copying.
    spot.value = arena.node(object.layout, parts: [])
  }

  private mutating func visit(_ sighting: ObjectQueue.Sighting) {
    let (value, spot) = (sighting.object, sighting.spot)
    let address = value.address.read(as: UnsafeRawPointer.self)
    if let known = objects.visited[address] {
      recording?.sharedObjects[address] = known
      if recording == nil, let distance = known.distance(outFrom: sighting.owner) {
        spot.value = arena.reference(toEnclosing: distance)
      } else {
        spot.value = arena.reference(toPathWith: known.place?.digest(using: scratch) ?? 0)
        objects.areShared = true
      }
      spot.value.parts?.pointee.object = known
      return
    }
    let object = CapturedObject(at: address, shownIn: spot, owner: sighting.owner, in: arena)
    arena.reserveAddress(of: value.address.read(as: AnyObject.self))
    objects.visited[address] = object
    objects.current = object
    recording?.around = .init(context: BuildContext(root: value.layout), nesting: sighting.nesting)
    let previous = sighting.previous?.object?.value ?? sighting.previous
    if value.kind == .object {
      let alike = previous?.layout == value.layout ? previous : nil
      _ = visitFields(of: value, at: address, into: spot, after: alike)
    } else {
      visitMirrored(value, into: spot, after: previous)
    }
    own(spot.cell)
    spot.value.parts?.pointee.object = object
  }
}
