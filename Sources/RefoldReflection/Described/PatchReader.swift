/// Finds what one operation of a log's patch does to a tree, and makes sure that it fits.
struct PatchReader: ~Copyable {
  /// The places of the parts that lead from the root to the node that the latest operation edits.
  private(set) var places: PlainList<Int> = PlainList()
  /// The path to what it changes, as people are shown it.
  private(set) var steps: PlainList<PathStep> = PlainList()
  /// How many `places` and `steps` lead to the first error on that path, which is shown as a whole.
  private(set) var errorDepth: (places: Int, steps: Int)?
  /// Whether the path leads into a mark, and not to the value that is marked.
  private(set) var isInMark: Bool = false
  private let scratch: ByteBuffer = ByteBuffer()

  /// An edit, with the part that it takes out, or the key that it moves.
  typealias Reading = (edit: ValueNode.Edit, old: ValueNode?)

  /// - Parameters:
  ///   - branch: The part of `root` that the operation's pointers start at.
  ///   - arena: Keeps alive the keys that `steps` have.
  mutating func read(
    _ operation: JSONNode, under branch: Int, of root: ValueNode,
    with values: inout DescribedValueReader, in arena: Arena
  ) throws -> Reading {
    let (name, pointer) = (try operation.required("op"), try operation.required("path"))
    guard name.isText, pointer.isText else {
      throw Misfit("'op' and 'path' must be strings", at: operation)
    }
    let isReplacing = name.spells("replace") || name.spells("splice")
    var (owner, lastToken) = (root, "")
    places.truncate(to: 0)
    steps.truncate(to: 0)
    (errorDepth, isInMark) = (nil, false)
    places.append(branch)
    try pointer.borrowingText { text in
      var tokens = JSONPointer(text)
      guard text.first ?? UInt8(ascii: "/") == UInt8(ascii: "/") else {
        throw Self.misfit(of: pointer)
      }
      while let token = tokens.next() {
        enterPart(of: &owner)
        while owner.layout.kind == .optional, !owner.parts.isEmpty {
          places.append(0)
          enterPart(of: &owner)
        }
        if tokens.isAtEnd, !isReplacing {
          lastToken = JSONPointer.text(of: token)
          return
        }
        guard let place = follow(token, then: &tokens, in: owner) else {
          throw Self.misfit(of: pointer)
        }
        places.append(place)
      }
      guard isReplacing else { throw Self.misfit(of: pointer) }
    }
    if isReplacing {
      return try replacement(
        by: operation, isSplice: name.spells("splice"), in: owner, with: &values, arena)
    }
    guard owner.layout.kind.isCollection else { throw Self.misfit(of: pointer) }
    if name.spells("add") {
      return try addition(by: operation, at: lastToken, in: owner, with: &values, arena)
    }
    if name.spells("remove") { return try removal(by: operation, at: lastToken, in: owner, arena) }
    guard name.spells("move") else { throw Misfit("'\(name.string)' is no operation", at: name) }
    return try move(by: operation, to: lastToken, in: owner)
  }

  private static func misfit(of pointer: JSONNode) -> Misfit {
    Misfit(
      "this change does not fit the state, which has no such place; the log has been edited or damaged",
      at: pointer)
  }

  /// Moves on to the part at the last of `places`.
  private mutating func enterPart(of owner: inout ValueNode) {
    owner = owner.parts[places[places.count - 1]]
    if owner.isMark, errorDepth == nil, owner.isError { errorDepth = (places.count, steps.count) }
  }

  /// The place of the part that a token names. A pair's value takes two.
  private mutating func follow(_ token: Bytes, then tokens: inout JSONPointer, in owner: ValueNode)
    -> Int?
  {
    let layout = owner.layout
    switch layout.kind {
    case .record, .object:
      guard let place = layout.fields.firstIndex(where: { $0.name.isSpelled(inPointer: token) })
      else { return nil }
      if owner.isMark {
        isInMark = isInMark || place != layout.details.markedField
      } else {
        steps.append(.field(layout.fields[place].name))
      }
      return place
    case .enumeration:
      guard !owner.parts.isEmpty, owner.recorded.caseName.isSpelled(inPointer: token) else {
        return nil
      }
      steps.append(.field(owner.recorded.caseName))
      return 0
    case .dynamic:
      steps.append(.opened)
      return token.equals(Bytes(FormKey.value)) ? 0 : nil
    case .array, .dictionary, .orderedDictionary:
      let found =
        layout.hasPlainKeys
        ? owner.place(ofKey: JSONPointer.text(of: token)) : JSONPointer.index(of: token)
      guard let place = found, place < owner.parts.count else { return nil }
      steps.append(
        layout.step(toEntry: place, key: layout.kind.hasKeys ? owner.keys[place].shown : nil))
      guard layout.kind.hasKeys, !layout.hasPlainKeys else { return place }
      steps.append(.pairValue)
      return tokens.next()?.equals(Bytes("1")) == true ? place : nil
    default:
      return nil
    }
  }

  /// - Parameter owner: Has the part at the last of `places`.
  private mutating func replacement(
    by operation: JSONNode, isSplice: Bool, in owner: ValueNode,
    with values: inout DescribedValueReader, _ arena: Arena
  ) throws(Misfit) -> Reading {
    let (written, json) = (try operation.required("old"), try operation.required("value"))
    var old = owner.parts[places[places.count - 1]]
    // An optional adds nothing to a pointer. Unless one side is nil, what changes is inside it.
    while old.layout.kind == .optional, !old.recorded.endsInNil, !json.endsInNil(as: old.layout) {
      old = old.parts[0]
      places.append(0)
    }
    let place = places[places.count - 1]
    places.truncate(to: places.count - 1)
    if isSplice {
      return (.replace(place, try splice(old, by: operation, removing: written, adding: json)), old)
    }
    try confirm(written) { $0.write(old.recorded, using: arena) }
    return (.replace(place, try values.read(json, expecting: old.layout, depth: places.count)), old)
  }

  private func splice(
    _ old: ValueNode, by operation: JSONNode, removing removed: JSONNode, adding added: JSONNode
  )
    throws(Misfit) -> ValueNode
  {
    let start = try operation.required("at").wholeNumber.flatMap(Int.init(exactly:))
    guard removed.isText, added.isText, let start,
      let text = old.recorded.longJSONText?.splicing(
        added.string, inPlaceOf: removed.string, at: start),
      let node = DescribedValueReader.leaf(spelled: text, as: old.layout)
    else {
      throw Misfit(
        "this splice does not fit the text; the log has been edited or damaged", at: operation)
    }
    return node
  }

  private mutating func addition(
    by operation: JSONNode, at token: String, in owner: ValueNode,
    with values: inout DescribedValueReader, _ arena: Arena
  ) throws(Misfit) -> Reading {
    var json = try operation.required("value")
    var (place, key) = (Int(token), ValueNode?.none)
    if owner.layout.hasPlainKeys {
      key = DescribedValueReader.key(token, as: owner.layout.key)
      place = key != nil && owner.place(ofKey: token) == nil ? owner.parts.count : nil
    } else if owner.layout.kind.hasKeys {
      let pair = try json.pair()
      (key, json) = (try values.read(pair.key, expecting: nil, depth: places.count), pair.value)
    }
    guard let place, (0...owner.parts.count).contains(place) else {
      throw Self.misfit(of: try operation.required("path"))
    }
    appendStep(toEntry: place, key: key, in: owner, arena)
    return (
      .insert(place, try values.read(json, expecting: nil, depth: places.count), key: key), nil
    )
  }

  private mutating func removal(
    by operation: JSONNode, at token: String, in owner: ValueNode, _ arena: Arena
  ) throws(Misfit)
    -> Reading
  {
    let found = owner.layout.hasPlainKeys ? owner.place(ofKey: token) : Int(token)
    guard let place = found, owner.parts.indices.contains(place) else {
      throw Self.misfit(of: try operation.required("path"))
    }
    let (old, key) = (owner.parts[place], owner.layout.kind.hasKeys ? owner.keys[place] : nil)
    try confirm(operation.required("old")) { json in
      guard let key, !owner.layout.hasPlainKeys else {
        return json.write(old.recorded, using: arena)
      }
      json.writePair(key.recorded, old.recorded, using: arena)
    }
    appendStep(toEntry: place, key: key, in: owner, arena)
    return (.remove(place), old)
  }

  private mutating func move(by operation: JSONNode, to token: String, in owner: ValueNode)
    throws(Misfit) -> Reading
  {
    let (source, pointer) = (try operation.required("from"), try operation.required("path"))
    let parent = pointer.string.dropLast(token.count)
    guard [.array, .orderedDictionary].contains(owner.layout.kind), let place = Int(token),
      owner.parts.indices.contains(place)
    else { throw Self.misfit(of: pointer) }
    guard source.isText, source.string.hasPrefix(parent),
      let origin = Int(source.string.dropFirst(parent.count)),
      owner.parts.indices.contains(origin)
    else { throw Self.misfit(of: source) }
    steps.append(
      owner.layout.isIndexedByPosition
        ? .element(Position(try operation.shownIndices().new, inPatch: place))
        : .pair(key: owner.keys[origin].shown, rank: place))
    return (.move(from: origin, to: place), owner.layout.kind.hasKeys ? owner.keys[origin] : nil)
  }

  private mutating func appendStep(
    toEntry place: Int, key: ValueNode?, in owner: ValueNode, _ arena: Arena
  ) {
    if let key { arena.keep(key) }
    steps.append(owner.layout.step(toEntry: place, key: key?.shown))
  }

  /// Throws unless an operation's `old` is what the state has.
  private func confirm(_ written: JSONNode, isWrittenBy write: (JSONWriter) -> Void) throws(Misfit)
  {
    scratch.truncate(to: 0)
    write(JSONWriter(to: scratch))
    if scratch.bytes.equals(written.bytes)
      || (try? JSONValue(parsing: scratch.string)) == JSONValue(written)
    {
      return
    }
    let found = scratch.count > 60 ? scratch.string.prefix(60) + "…" : scratch.string
    throw Misfit(
      "this change does not fit the state, which has \(found) there; the log has been edited or damaged",
      at: written)
  }
}

extension JSONNode {
  /// For a move, the element's indices before and after the whole step.
  func shownIndices() throws(Misfit) -> (old: Int, new: Int) {
    let indices = try required("indices")
    guard indices.kind == .array, indices.span == 3,
      let old = (indices + 1).wholeNumber.flatMap(Int32.init(exactly:)),
      let new = (indices + 2).wholeNumber.flatMap(Int32.init(exactly:))
    else { throw Misfit("expected two indices", at: indices) }
    return (Int(old), Int(new))
  }
}

extension Name {
  fileprivate func isSpelled(inPointer token: Bytes) -> Bool {
    // A longer spelling has JSON's escapes in it, which the token has lost.
    pointer.equals(token)
      || (pointer.count > token.count && pointer.count != string.utf8.count
        && JSONPointer.text(of: token) == string)
  }
}

extension Layout {
  fileprivate func step(toEntry place: Int, key: Value?) -> PathStep {
    guard let key else { return kind == .set ? .member(rank: place) : .element(Position(place)) }
    return hasPlainKeys
      ? .key(key)
      : isIndexedByPosition ? .pairByPosition(key: key, index: place) : .pair(key: key, rank: place)
  }
}
