extension Pen {
  private struct Field {
    /// Empty for a state that has no fields.
    let path: [Name]
    let value: Value
    /// Whether its own fields follow it.
    var isOpen: Bool = false
  }

  /// A state's fields and properties, each after the step that last changed it. A substate that is too
  /// long for a line has the same for its own fields.
  ///
  /// - Parameter lastWrite: Gets the names that lead to a field.
  package func write(_ snapshot: Snapshot, lastWrite: ([Name]) -> Int?) {
    let (state, arena) = (snapshot.state, snapshot.arena)
    let own =
      state.layout.fields.isEmpty
      ? [Field(path: [], value: state)] : fields(of: state, at: [], in: arena)
    let fields = own + snapshot.properties.map { Field(path: [$0.name], value: $0.value) }
    let writers = fields.map { lastWrite($0.path).map { "#\($0)" } ?? "–" }
    let width = writers.map(\.count).max() ?? 0
    for (field, writer) in zip(fields, writers) {
      let nesting = 2 * max(0, field.path.count - 1)
      write(String(repeating: " ", count: 2 + width - writer.count) + writer + "  ", in: .faint)
      write(String(repeating: " ", count: nesting) + (field.path.last?.string ?? "state") + ": ")
      guard !field.isOpen else {
        line(field.value.layout.name.string)
        continue
      }
      let indent = 4 + width + nesting
      var brief = style
      brief.mostElements = 5
      if !style.isFull { brief.deepestIndent = indent + 1 }
      Pen(to: output, style: brief).writeOutline(of: field.value, indent: indent, using: arena)
    }
  }

  private func fields(of owner: Value, at path: [Name], in arena: Arena) -> [Field] {
    owner.layout.fields.enumerated().flatMap { index, declared -> [Field] in
      var field = Field(path: path + [declared.name], value: owner.field(index))
      field.isOpen =
        declared.layout.isSubstate && field.value.layout == declared.layout
        && !ByteBuffer().append(field.value, using: arena, limit: Self.lineWidth)
      return [field] + (field.isOpen ? fields(of: field.value, at: field.path, in: arena) : [])
    }
  }
}
