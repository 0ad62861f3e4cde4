/// Why a value could not be captured.
package enum ReflectionError: Error, Equatable, Codable {
  case noMetadata(type: String)
  case tooManyObjects(limit: Int)
}

extension Arena {
  /// A copy of `value` that no later mutation can change.
  ///
  /// It keeps none of the value's objects alive, which would stop weak references becoming nil.
  ///
  /// - Parameters:
  ///   - value: A view of live memory.
  ///   - previous: An earlier capture, still alive, whose unchanged parts need no second look.
  package func capture(_ value: Value, after previous: Value? = nil) throws(ReflectionError)
    -> Value
  {
    guard value.layout.mayHoldReference else { return copy(value) }
    var capture = Capture(arena: self, for: value.layout)
    let captured = capture.visit(value, after: previous, depth: .root)
    if let error = capture.error { throw error }
    return captured.holdsReference ? captured : copy(value)
  }
}

/// One walk over the parts of a value that may hold references.
struct Capture {
  /// An object that is reached by many paths is captured once for each, so a densely linked
  /// graph has no end in practice.
  private static let objectLimit: Int = 2_000_000
  static let cycle: Layout = shape(of: Never.self, .cycle)
  private static let dynamic: Layout = .of(Any.self)

  private let arena: Arena
  /// Holds what is needed only during the walk.
  let scratch: Arena = Arena()
  private(set) var error: ReflectionError?
  private var enclosing: EnclosingObjects = EnclosingObjects()
  private var objectCount: Int = 0

  /// A value with any of these is taken apart. Any other is copied whole.
  private let openedTraits: Layout.Traits

  init(arena: Arena, for root: Layout) {
    self.arena = arena
    // Only a weak reference could tell that a copied closure keeps something alive.
    self.openedTraits =
      root.traits.contains(.weakReference) ? [.reference, .hiddenReference] : .reference
  }

  static func shape(of type: Any.Type, _ kind: Layout.Kind, labels: [String] = []) -> Layout {
    LayoutBuilder.shared { $0.layout(of: type, shownAs: kind, labels: labels) }
  }

  /// Returns `value` itself if it turns out to hold no reference.
  mutating func visit(_ value: Value, after previous: Value?, depth: WalkDepth) -> Value {
    guard !value.layout.traits.isDisjoint(with: openedTraits), error == nil else { return value }
    let previous = previous?.layout == value.layout ? previous : nil
    if let previous, value.hasSameBytes(as: previous) { return value }
    if depth.needsFreshStack {
      return depth.onFreshStack { visit(value, after: previous, depth: $0) }
    }
    let depth = depth.next
    switch value.kind {
    case .record:
      return visitFields(of: value, object: nil, after: previous, depth: depth)
    case .optional:
      return visit(value.wrapped, of: value, after: previous?.wrapped, depth: depth)
    case .enumeration:
      let earlier = previous?.payload(in: scratch)
      return visit(value.payload(in: scratch), of: value, after: earlier, depth: depth)
    case .dynamic:
      let earlier = previous?.opened(in: scratch)
      return visit(value.opened(in: scratch), of: value, after: earlier, depth: depth)
    case .array, .set, .dictionary:
      return visitElements(of: value, after: previous, depth: depth)
    case .object, .mirrored:
      return visitReference(value, after: previous, depth: depth)
    case .unreadable:
      error = .noMetadata(type: qualifiedName(of: value.layout.type))
      return value
    case .opaque:
      return node(value.layout, [])
    case .leaf, .cycle:
      return value
    }
  }

  func node(_ layout: Layout, _ values: [Value], tag: Int = 0) -> Value {
    let parts = allocateParts(values.count)
    _ = parts.initialize(from: values)
    return node(layout, keeping: parts, tag: tag)
  }

  /// Copies the parts that are still views of live memory.
  private func node(
    _ layout: Layout, keeping parts: UnsafeMutableBufferPointer<Value>, tag: Int = 0
  ) -> Value {
    for (index, part) in parts.enumerated() where error == nil && !part.holdsReference {
      parts[index] =
        part.kind == .opaque ? node(part.layout, []) : arena.copy(part)
    }
    return Value(layout: layout, parts: UnsafeBufferPointer(parts), tag: tag, in: arena)
  }

  private func allocateParts(_ count: Int) -> UnsafeMutableBufferPointer<Value> {
    UnsafeMutableBufferPointer(start: arena.allocate(Value.self, count: count), count: count)
  }

  private mutating func visit(
    _ content: Value?, of value: Value, after previous: Value?, depth: WalkDepth
  ) -> Value {
    guard let content else { return value }
    let captured = visit(content, after: previous, depth: depth)
    guard captured.holdsReference else { return value }
    return node(value.layout, [captured], tag: value.kind == .enumeration ? value.tag : 0)
  }

  private mutating func visitFields(
    of value: Value, object: UnsafeRawPointer?, after previous: Value?, depth: WalkDepth
  ) -> Value {
    let fields = value.layout.fields
    let parts = allocateParts(fields.count)
    var holdsReference =
      object != nil
      || (value.layout.details.ignoresReference && openedTraits.contains(.hiddenReference))
    for (index, field) in fields.enumerated() {
      let part: Value
      if let mirrorIndex = field.mirrorIndex {
        part = scratch.store(
          Mirror(reflecting: value.loaded).valueWithInherited(at: mirrorIndex), as: field.layout)
        holdsReference = true
      } else if let object {
        part = Value(layout: field.layout, address: object + field.offset)
      } else {
        part = value.field(index)
      }
      let captured = visit(part, after: previous?.field(index), depth: depth)
      parts.initializeElement(at: index, to: captured)
      holdsReference = holdsReference || captured.holdsReference
    }
    return holdsReference ? node(value.layout, keeping: parts) : value
  }

  private mutating func visitElements(of value: Value, after previous: Value?, depth: WalkDepth)
    -> Value
  {
    let (keys, elements) = value.entries(in: scratch)
    let earlier = previous?.elements(in: scratch)
    let keyCount = value.kind == .dictionary ? keys.count : 0
    let parts = allocateParts(keyCount + elements.count)
    for index in 0..<keyCount {
      parts.initializeElement(at: index, to: visit(keys[index], after: nil, depth: depth))
    }
    for index in elements.indices {
      let before = earlier.flatMap { index < $0.count ? $0[index] : nil }
      let captured = visit(elements[index], after: before, depth: depth)
      parts.initializeElement(at: keyCount + index, to: captured)
    }
    guard parts.contains(where: \.holdsReference) else { return value }
    return node(value.layout, keeping: parts)
  }

  private mutating func visitReference(_ value: Value, after previous: Value?, depth: WalkDepth)
    -> Value
  {
    objectCount += 1
    guard objectCount <= Self.objectLimit else {
      error = .tooManyObjects(limit: Self.objectLimit)
      return value
    }
    guard value.layout.metadata.kind == .object else { return visitMirror(of: value, depth: depth) }
    let object = value.address.read(as: UnsafeRawPointer.self)
    if let distance = enclosing.distance(to: object) { return node(Self.cycle, [], tag: distance) }
    let actual: Any.Type = type(of: value.address.read(as: AnyObject.self))
    guard actual == value.layout.type else {
      let exact = Value(
        layout: .of(actual, without: value.layout.exclusions), address: value.address)
      return node(Self.dynamic, [visit(exact, after: nil, depth: depth)])
    }
    enclosing.push(object)
    defer { enclosing.pop(object) }
    if value.kind == .mirrored { return visitMirror(of: value, depth: depth) }
    return visitFields(of: value, object: object, after: previous, depth: depth)
  }
}

/// The objects that the walk is inside of. The outermost few are searched without hashing.
private struct EnclosingObjects {
  private var outer: [UnsafeRawPointer] = []
  private var inner: [UnsafeRawPointer: Int] = [:]

  private var count: Int { outer.count + inner.count }

  func distance(to object: UnsafeRawPointer) -> Int? {
    (outer.firstIndex(of: object) ?? inner[object]).map { count - $0 }
  }

  mutating func push(_ object: UnsafeRawPointer) {
    if outer.count < 16 { outer.append(object) } else { inner[object] = count }
  }

  mutating func pop(_ object: UnsafeRawPointer) {
    if inner.isEmpty { outer.removeLast() } else { inner[object] = nil }
  }
}
