/// A value as a log holds it: the JSON form of diffs, with what rebuilding needs besides.
package struct RecordedForm {
  /// Valid while `arena` is.
  package var value: Value
  package let arena: Arena
  /// The first few of its parts that cannot be rebuilt.
  package private(set) var obstacles: [Obstacle]
  /// Those of them that have a marker in their place.
  package let unrecorded: [Obstacle]
  /// Whether a change to a copy of the value could reach the original.
  package let sharesObject: Bool

  /// - Parameter live: A view of live memory, through a layout that is for recording.
  package init(of live: Value) {
    let arena = Arena()
    let needsWalk = !live.layout.traits.isDisjoint(with: [.reference, .obstacle])
    // A recording notes a type without metadata, where any other capture throws.
    let walked = needsWalk ? try? arena.walk(live.shown, after: nil, numbering: Numbering()) : nil
    value = walked?.result ?? arena.copy(live.shown)
    self.arena = arena
    obstacles = walked?.notes?.obstacles.map(\.obstacle) ?? []
    unrecorded = walked?.notes?.obstacles.filter(\.isMarked).map(\.obstacle) ?? []
    sharesObject = walked?.notes?.sharesObject ?? false
  }

  package init<Subject>(of subject: Subject, as layout: Layout) {
    self = withUnsafePointer(to: subject) { RecordedForm(of: Value(layout: layout, address: $0)) }
  }

  /// Puts a marker in the place of each field or payload that is too large for a log.
  package mutating func dropLargeParts() {
    value = withoutLargeParts(value, at: StatePath())
  }

  private mutating func withoutLargeParts(_ part: Value, at path: StatePath) -> Value {
    guard part.size(upTo: LogFormat.largestValue, in: arena) > LogFormat.largestValue else {
      return part
    }
    guard [.record, .object, .enumeration, .optional, .dynamic].contains(part.kind), !Stack.isLow
    else {
      obstacles.append(Obstacle(.tooLarge, at: path.brief, mendedBy: part.layout.type))
      return arena.node(LayoutBuilder.shared { $0.layout(unrecorded: part.layout.name) }, parts: [])
    }
    let children = part.children(in: arena).enumerated().map { index, child in
      withoutLargeParts(
        child, at: StatePath(path.components + [part.step(toChild: index)].compactMap { $0 }))
    }
    return part.replacingChildren(with: children, in: arena)
  }

  package var json: String { JSONWriter.string { $0.write(value, using: arena) } }

  /// As a state is written in a header, a checkpoint or a state file: marked, to tell it from `Codable` JSON.
  package var markedJSON: String {
    JSONWriter.string { json in json.object { json[FormKey.fields].write(value, using: arena) } }
  }
}

extension Layout {
  /// The layout by which a type's values are recorded and rebuilt.
  package static func of(_ type: Any.Type, for purpose: LayoutOptions.Purpose) -> Layout {
    .of(type, LayoutOptions(for: purpose))
  }
}
