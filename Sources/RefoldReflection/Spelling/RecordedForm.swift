/// A value as a log holds it: the JSON form of diffs, with what rebuilding needs besides.
package struct RecordedForm {
  /// Valid while `arena` is.
  package var value: Value
  package let arena: Arena
  /// The first few of its parts that cannot be rebuilt.
  package let obstacles: [Obstacle]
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
    obstacles = walked?.notes?.obstacles ?? []
    sharesObject = walked?.notes?.sharesObject ?? false
  }

  package init<Subject>(of subject: Subject, as layout: Layout) {
    self = withUnsafePointer(to: subject) { RecordedForm(of: Value(layout: layout, address: $0)) }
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
