/// A value as a log holds it: the JSON form of diffs, with what rebuilding needs besides.
package struct RecordedForm {
  package let json: String
  /// The first few of its parts that cannot be rebuilt.
  package let obstacles: [Obstacle]

  /// - Parameter value: A view of live memory, through a layout that is for recording.
  package init(of value: Value) {
    let (arena, value) = (Arena(), value.shown)
    let needsWalk = !value.layout.traits.isDisjoint(with: [.reference, .obstacle])
    // A recording notes a type without metadata, where any other capture throws.
    let walked = needsWalk ? try? arena.walk(value, after: nil, numbering: Numbering()) : nil
    obstacles = walked?.obstacles ?? []
    json = JSONWriter.string { $0.write(walked?.result ?? value, using: arena) }
  }

  package init<Subject>(of subject: Subject, as layout: Layout) {
    self = withUnsafePointer(to: subject) { RecordedForm(of: Value(layout: layout, address: $0)) }
  }

  /// As a state is written in a header, a checkpoint or a state file: marked, to tell it from `Codable` JSON.
  package var markedJSON: String { "{\"$fields\":\(json)}" }
}

extension Layout {
  /// The layout by which a type's values are recorded and rebuilt.
  package static func of(_ type: Any.Type, for purpose: LayoutOptions.Purpose) -> Layout {
    .of(type, LayoutOptions(for: purpose))
  }
}
