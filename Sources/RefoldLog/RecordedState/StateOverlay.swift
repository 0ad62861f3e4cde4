/// Lays a recorded state over a live one, so that what cannot be rebuilt is kept if it is the same.
struct StateOverlay {
  /// Is told of a field that the recorded state lacks, which keeps its value.
  let noteMissing: (_ owner: JSONNode, _ name: String) -> Void
  /// If there is one, a field that cannot be laid keeps its value too, and this is told why.
  var noteKept: ((any Error) -> Void)?

  /// - Parameter initial: The recorded form of what `target` holds.
  func lay(_ recorded: ValueDecoder, over target: Slot, _ layout: Layout, initial: JSONValue?)
    throws
  {
    if recorded.presence == .value, recorded.node.isUnrecorded { return recorded.node.markRead() }
    let hasParts =
      layout.recipe.method == .direct && (layout.kind == .record || layout.kind == .object)
    if !hasParts, recorded.isByFields, JSONValue(recorded.node) == initial {
      return recorded.node.markRead()
    }
    let isOwnFormat = layout.recipe.hasOwnDecoding && !recorded.isByFields
    var isLaid = false
    try recorded.inContext(of: layout) {
      isLaid = try !isOwnFormat && layParts(recorded, over: target, layout, initial: initial)
    }
    if !isLaid {
      if recorded.presence == .value, recorded.node.holdsUnrecordedPart {
        throw recorded.corrupted(.refused(UnrecordedPart()))
      }
      layout.replace(
        target, with: try layout.value(builtBy: { try recorded.build(layout, in: $0) }))
    }
  }

  /// Returns false where the value has to be rebuilt whole.
  private func layParts(
    _ recorded: ValueDecoder, over target: Slot, _ layout: Layout, initial: JSONValue?
  )
    throws -> Bool
  {
    let node = recorded.node
    if layout.recipe.isClass {
      // Only the very object that has this place in both states can be changed where it is.
      guard node.key(FormKey.reference) == nil, node.key(FormKey.type) == nil,
        initial?[FormKey.reference] == nil,
        initial?[FormKey.type] == nil,
        node.objectID == initial?[FormKey.id]?.string
      else { return false }
      if let id = node.objectID, let content = node.key(FormKey.value) {
        guard recorded.sharedObjects.built[id] == nil else { return false }
        recorded.sharedObjects.built[id] = target.unchecked.load(as: AnyObject.self)
        for key in node.children { key.isRead = true }
        if JSONValue(content.value) == initial?[FormKey.value] {
          content.value.markRead()
          return true
        }
        return try layContent(
          recorded.moved(to: content.value), over: target, layout, initial: initial?[FormKey.value])
      }
    }
    return try layContent(recorded, over: target, layout, initial: initial)
  }

  private func layContent(
    _ recorded: ValueDecoder, over target: Slot, _ layout: Layout, initial: JSONValue?
  )
    throws -> Bool
  {
    switch (layout.recipe.method, layout.kind) {
    case (.direct, .record), (.direct, .object):
      try layFields(recorded, over: target, layout, initial: initial)
    case (.direct, .optional):
      guard let wrapped = layout.element, wrapped.kind != .optional, wrapped.substitute == nil,
        !recorded.decodeNil(),
        initial != .null
      else { return false }
      // An optional is laid out as its value is, with any tag after it.
      try lay(recorded, over: target.unchecked, wrapped, initial: initial)
    case (.direct, .enumeration):
      guard recorded.isByFields, let key = recorded.node.soleKey, let before = initial?[key.string],
        let tag = layout.cases.firstIndex(where: { $0.name.string == key.string })
      else { return false }
      key.isRead = true
      return try layout.modifyPayload(ofCase: tag, in: target) {
        try lay(recorded.moved(to: key.value), over: target.unchecked, $0, initial: before)
      }
    case (.converted, _):
      try recorded.placingErrors {
        try layout.restore(target) { try recorded.buildSubstitute(of: layout, in: $0) }
      }
    case (.storage, _):
      try recorded.checkingMirror(of: layout, in: target, emptiesOnFailure: false) { stored in
        let lenient = StateOverlay(noteMissing: { _, _ in })
        guard try !lenient.layContent(recorded, over: target, stored, initial: initial) else {
          return
        }
        stored.replace(
          target, with: try stored.value(builtBy: { try recorded.buildContent(stored, in: $0) }))
      }
    default:
      return false
    }
    return true
  }

  private func layFields(
    _ recorded: ValueDecoder, over target: Slot, _ layout: Layout, initial: JSONValue?
  ) throws {
    let keys = recorded.names(of: layout).own
    let members = try recorded.members(of: layout, named: keys)
    for (index, field) in layout.fields.enumerated() {
      let slot = layout.slot(ofField: index, in: target)
      let before = initial?[field.name.json.string]
      var value = try members.value(at: index, in: keys)
      // `Codable` leaves out a nil.
      if value == nil, !recorded.isByFields, field.layout.kind == .optional {
        value = recorded
        value?.presence = .absent
      }
      guard let value else {
        noteMissing(recorded.node, field.name.string)
        continue
      }
      do {
        if field.isWeak {
          try lay(value, overWeak: field, at: slot, initial: before)
        } else {
          try lay(value, over: slot, field.layout, initial: before)
        }
      } catch {
        guard let noteKept else { throw error }
        if value.presence == .value { value.node.markRead() }
        noteKept(error)
      }
    }
  }

  private func lay(
    _ recorded: ValueDecoder, overWeak field: Layout.Field, at slot: Slot, initial: JSONValue?
  ) throws {
    if recorded.presence == .value,
      recorded.node.isUnrecorded || JSONValue(recorded.node) == initial
    {
      return recorded.node.markRead()
    }
    field.assign(try recorded.weakObject(for: field), to: slot)
  }
}

private struct UnrecordedPart: Error, CustomStringConvertible {
  var description: String {
    "the recorder left out a part of this, and the initial state has none to keep"
  }
}

extension JSONNode {
  fileprivate var holdsUnrecordedPart: Bool { (0..<span).contains { (self + $0).isUnrecorded } }
}
