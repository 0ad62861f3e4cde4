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

  /// - Parameters:
  ///   - live: A view of live memory, through a layout that is for recording.
  ///   - previous: An earlier form's value. What is wrong with a part that has not changed since is not noted again.
  package init(of live: Value, after previous: Value? = nil) {
    let arena = Arena()
    let needsWalk = !live.layout.traits.isDisjoint(with: [.reference, .obstacle])
    // A recording notes a type without metadata, where any other capture throws.
    let walked =
      needsWalk ? try? arena.walk(live.shown, after: previous, numbering: Numbering()) : nil
    value = walked?.result ?? arena.copy(live.shown)
    self.arena = arena
    obstacles = walked?.notes?.obstacles.map(\.obstacle) ?? []
    unrecorded = walked?.notes?.obstacles.filter(\.isMarked).map(\.obstacle) ?? []
    sharesObject = walked?.notes?.sharesObject ?? false
  }

  package init<Subject>(of subject: Subject, as layout: Layout) {
    self = layout.viewing(subject) { RecordedForm(of: $0) }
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

  package var markedJSON: String { value.markedJSON(using: arena) }
}

extension Value {
  /// As a state is written in a header, a checkpoint or a state file: marked, to tell it from `Codable` JSON.
  package func markedJSON(using arena: Arena) -> String {
    JSONWriter.string { json in json.object { json[FormKey.fields].write(self, using: arena) } }
  }
}

extension Layout {
  /// Lends a view of a value of this type.
  package func viewing<Subject, Result>(_ subject: Subject, _ body: (Value) throws -> Result)
    rethrows -> Result
  {
    try withUnsafePointer(to: subject) { try body(Value(layout: self, in: Slot($0))) }
  }

  /// The layout by which a type's values are recorded and rebuilt.
  package static func of(_ type: Any.Type, for purpose: LayoutOptions.Purpose) -> Layout {
    .of(type, LayoutOptions(for: purpose))
  }
}
