/// A value that was read from a log, as a tree that patches can change.
///
/// Trees share their nodes, and `edit` copies any on its way that has another owner. So a tree that somebody holds
/// never changes, and one that nobody else does is changed in place.
final class ValueNode {
  /// A change to a node's own parts.
  enum Edit {
    case replace(Int, ValueNode)
    case insert(Int, ValueNode, key: ValueNode?)
    case remove(Int)
    case move(from: Int, to: Int)
  }

  /// As the log has it. It is valid until the node is edited or freed.
  @exclusivity(unchecked) private(set) var recorded: Value
  /// The same as people are shown it, without the marks that only rebuilding needs.
  @exclusivity(unchecked) private(set) var shown: Value
  @exclusivity(unchecked) private(set) var parts: ContiguousArray<ValueNode> = []
  @exclusivity(unchecked) private(set) var keys: ContiguousArray<ValueNode> = []
  /// An enum's case, or what stands for a reference's target.
  private let tag: Int
  /// `nil` for a leaf.
  @exclusivity(unchecked) private var recordedParts: PartList?
  /// `nil` unless a part is shown otherwise than it is recorded.
  @exclusivity(unchecked) private var shownParts: PartList?
  /// For a mark, has what is shown of it.
  @exclusivity(unchecked) private var markArena: Arena?
  /// For a dictionary with plain keys, where each is. It is made when it is first needed.
  @exclusivity(unchecked) private var places: [String: Int]?

  init<Content>(leaf content: Content, as layout: Layout) {
    let storage = UnsafeMutablePointer<Content>.allocate(capacity: 1)
    storage.initialize(to: content)
    recorded = Value(layout: layout, address: storage)
    shown = recorded
    tag = 0
  }

  init(
    _ layout: Layout, parts: ContiguousArray<ValueNode> = [], keys: ContiguousArray<ValueNode> = [],
    tag: Int = 0
  ) {
    let list = PartList(for: layout, capacity: parts.count)
    self.parts = parts
    self.keys = keys
    self.tag = tag
    recordedParts = list
    recorded = list.value(tag: tag)
    shown = recorded
    for index in parts.indices { self.list(index, isNew: true) }
    updateValues()
  }

  deinit {
    guard recordedParts != nil else {
      let storage = recorded.slot.address
      if !layout.details.isTrivial { layout.operations.destroy(at: storage) }
      storage.deallocate()
      return
    }
    recordedParts?.free()
    shownParts?.free()
  }

  var layout: Layout { recorded.layout }

  /// Whether it only wraps a value in what rebuilding needs.
  var isMark: Bool { layout.details.markedField != nil }

  var isError: Bool {
    isMark && layout.fields.contains { $0.name.json.equals(Bytes(FormKey.error)) }
  }

  /// Where the value for a plain key is.
  func place(ofKey text: String) -> Int? {
    if places == nil {
      places = Dictionary(zip(keys.lazy.map(\.keyText), 0...)) { first, _ in first }
    }
    return places?[text]
  }

  /// - Parameter path: The places of the parts that lead to the node which is to be edited.
  static func edit(_ node: inout ValueNode, at path: BorrowedArray<Int>, by edit: Edit) {
    if Stack.isLow { return Stack.onFresh { Self.edit(&node, at: path, by: edit) } }
    if !isKnownUniquelyReferenced(&node) {
      node = ValueNode(node.layout, parts: node.parts, keys: node.keys, tag: node.tag)
    }
    if let index = path.first {
      Self.edit(&node.parts[index], at: path.part(1...), by: edit)
      node.list(index, isNew: false)
    } else {
      node.perform(edit)
    }
    node.updateValues()
  }

  private func perform(_ edit: Edit) {
    switch edit {
    case .replace(let index, let part):
      parts[index] = part
      list(index, isNew: false)
    case .insert(let index, let part, let key):
      parts.insert(part, at: index)
      if let key { keys.insert(key, at: index) }
      if let key, places != nil { places?[key.keyText] = index }
      list(index, isNew: true)
    case .remove(let index) where layout.hasPlainKeys:
      // Their order means nothing, so the last takes its place.
      let last = parts.count - 1
      places?[keys[last].keyText] = index
      places?[keys[index].keyText] = nil
      parts.swapAt(index, last)
      keys.swapAt(index, last)
      list(index, isNew: false)
      remove(at: last)
    case .remove(let index):
      remove(at: index)
    case .move(let origin, let index):
      let (part, key) = (parts[origin], keys.isEmpty ? nil : keys[origin])
      remove(at: origin)
      perform(.insert(index, part, key: key))
    }
  }

  private func remove(at index: Int) {
    parts.remove(at: index)
    if !keys.isEmpty { keys.remove(at: index) }
    recordedParts?.remove(at: index)
    shownParts?.remove(at: index)
  }

  /// Puts a part's values, and its key's, in the lists.
  private func list(_ index: Int, isNew: Bool) {
    let (part, key) = (parts[index].values, keys.isEmpty ? nil : keys[index].values)
    if shownParts == nil, part.holdsMark || key?.holdsMark == true {
      shownParts = recordedParts?.copy()
    }
    recordedParts?.put(part.recorded, key: key?.recorded, at: index, isNew: isNew)
    shownParts?.put(part.shown, key: key?.shown, at: index, isNew: isNew)
  }

  private var values: (recorded: Value, shown: Value, holdsMark: Bool) {
    (recorded, shown, shownParts != nil || isMark)
  }

  private var keyText: String {
    layout.kind == .leaf(.string)
      ? recorded.string
      : layout.kind == .leaf(.signed) ? String(recorded.signed) : String(recorded.unsigned)
  }

  private func updateValues() {
    guard let recordedParts else { return }
    recorded = recordedParts.value(tag: tag)
    shown = shownParts?.value(tag: tag) ?? recorded
    guard let field = layout.details.markedField else { return }
    let arena = Arena()
    markArena = arena
    shown = isError ? shownError(field, in: arena) : shownContent(field, in: arena)
  }

  /// A shared object gets the tag that references to it have.
  private func shownContent(_ field: Int, in arena: Arena) -> Value {
    let content = parts[field].shown
    guard content.kind == .object, let fields = content.parts?.pointee.values,
      let id = layout.indexOfField(named: FormKey.id.description).map({ parts[$0].shown }),
      id.kind == .leaf(.string)
    else { return content }
    return Value(
      layout: content.layout, parts: fields, tag: Self.tag(ofObjectNamed: id.string), in: arena)
  }

  static func tag(ofObjectNamed id: String) -> Int { id.borrowingBytes(\.digest) | .min }

  /// An error of the app's is shown as its own value, and any other by its domain, code and description.
  private func shownError(_ field: Int, in arena: Arena) -> Value {
    let content = parts[field].shown
    if layout.fields[field].name.json.equals(Bytes(FormKey.value)), content.kind != .opaque {
      return arena.node(Capture.dynamic(named: layout.name), parts: [content])
    }
    let facts =
      layout.indexOfField(named: FormKey.error.description).map { parts[$0].shown } ?? content
    let fields = zip(facts.layout.fields, facts.children(in: arena)).map {
      (name: $0.name, value: $1)
    }
    return FormReader(into: arena).record(of: fields, named: layout.name)
  }
}
