/// The objects of one value that several of its parts refer to.
final class SharedObjects {
  /// A field that is nil until the whole value is built, since its object may not be complete before.
  struct WaitingField {
    let owner: AnyObject
    let field: Layout.Field
    let slot: Slot
    let reference: JSONNode
  }

  /// Where each is written, with any `$type` around it.
  let homes: [String: JSONNode]
  var built: [String: AnyObject] = [:]
  var unfinished: Set<String> = []
  var waiting: [WaitingField] = []

  init(in root: JSONNode) {
    var homes: [String: JSONNode] = [:]
    for node in (0..<root.span).lazy.map({ root + $0 }) where node.kind == .object {
      let inner = node.key(FormKey.type) == nil ? node : node.key(FormKey.value)?.value
      if let id = inner?.objectID, homes[id] == nil { homes[id] = node }
    }
    self.homes = homes
  }
}

/// Rebuilding instances of classes. No code ever sees one whose fields are not all set.
extension ValueDecoder {
  var sharedObjects: SharedObjects {
    let objects = builder.objects ?? SharedObjects(in: withSession { $0.root })
    builder.objects = objects
    return objects
  }

  /// Fills a place of a class's type: with a reference, an instance of a subclass, or a new object.
  func buildReference(_ layout: Layout, in target: Slot) throws {
    if layout.substitute == nil, builder.context?.isInExistential == true {
      throw obstacle(.objectInExistential, in: layout)
    }
    guard presence == .value, node.kind == .object else {
      return try buildContent(layout, in: target)
    }
    if node.soleKey?.spells(FormKey.reference) == true {
      return try put(try referredObject(as: layout), as: layout, in: target)
    }
    if layout.substitute == nil, let typeKey = node.key(FormKey.type), typeKey.value.kind == .string
    {
      typeKey.isRead = true
      return try put(try content(named: typeKey.value, in: layout), as: layout, in: target)
    }
    guard let id = node.objectID, let content = node.key(FormKey.value) else {
      return try buildContent(layout, in: target)
    }
    let objects = sharedObjects
    for key in node.children { key.isRead = true }
    if let known = objects.built[id] { return try put(known, as: layout, in: target) }
    guard objects.unfinished.insert(id).inserted else { throw obstacle(.cycle, in: layout) }
    defer { objects.unfinished.remove(id) }
    try moved(to: content.value).buildContent(layout, in: target)
    objects.built[id] = target.unchecked.load(as: AnyObject.self)
  }

  func buildObject(_ layout: Layout, in target: Slot) throws {
    let keys = names(of: layout).own
    let members = try members(of: layout, named: keys)
    var waiting: [(field: Layout.Field, slot: Slot, reference: JSONNode)] = []
    try layout.buildObject(in: target) { index, slot in
      let field = layout.parts[index]
      guard index < layout.fields.count, field.optionalClass != nil,
        let value = try members.value(at: index, in: keys),
        value.node.soleKey?.spells(FormKey.reference) == true
      else { return try members.buildPart(index, of: layout, named: keys, in: slot) }
      field.buildNil(in: slot)
      waiting.append((field, slot, value.node))
    }
    guard !waiting.isEmpty else { return }
    let owner = target.unchecked.load(as: AnyObject.self)
    sharedObjects.waiting += waiting.map {
      SharedObjects.WaitingField(
        owner: owner, field: $0.field, slot: $0.slot, reference: $0.reference)
    }
  }

  func buildWeak(_ field: Layout.Field, in target: Slot) throws {
    let object = try weakObject(for: field)
    field.buildNil(in: target)
    field.assign(object, to: target)
  }

  /// A weak field can have only an object that another part of the value keeps alive.
  func weakObject(for field: Layout.Field) throws -> AnyObject? {
    if decodeNil() { return nil }
    guard let type = field.optionalClass, node.isSharedObject else {
      throw obstacle(.uncountedReference, in: field.layout)
    }
    return try Slot.taking(AnyObject.self) { try build(type, in: $0.unchecked) }
  }

  /// Sets all the waiting fields or none, so that a failure leaves no cycle behind.
  func resolveWaitingReferences() throws {
    guard let objects = builder.objects else { return }
    var targets: [AnyObject] = []
    while targets.count < objects.waiting.count {
      let waiting = objects.waiting[targets.count]
      guard let type = waiting.field.optionalClass else { return }
      targets.append(
        try Slot.taking(AnyObject.self) {
          try moved(to: waiting.reference).build(type, in: $0.unchecked)
        })
    }
    for (waiting, target) in zip(objects.waiting, targets) {
      waiting.field.assign(target, to: waiting.slot)
    }
  }

  /// The object that a `$ref` names. It is built now if it is written further on.
  func referredObject(as layout: Layout) throws -> Any {
    let objects = sharedObjects
    guard let key = node.key(FormKey.reference), key.value.kind == .string,
      let home = objects.homes[key.value.string]
    else { throw corrupted(.unknownObject(node.key(FormKey.reference)?.value.compact ?? "")) }
    key.isRead = true
    if let known = objects.built[key.value.string] { return known }
    guard !objects.unfinished.contains(key.value.string) else { throw obstacle(.cycle, in: layout) }
    return try layout.value(builtBy: { try moved(to: home).build(layout, in: $0) })
  }
}

extension JSONNode {
  /// For `{"$id":…,"$value":…}`, the id.
  var objectID: String? {
    guard let id = key(FormKey.id)?.value, id.kind == .string else { return nil }
    return key(FormKey.value) == nil ? nil : id.string
  }

  fileprivate var isSharedObject: Bool {
    key(FormKey.reference) != nil || objectID != nil
      || (key(FormKey.type) != nil && key(FormKey.value)?.value.objectID != nil)
  }
}
