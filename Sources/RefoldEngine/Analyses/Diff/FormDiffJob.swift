/// Compares two states by their JSON, which needs no feature. A log's own types guide the spelling.
package struct FormDiffJob: Job {
  private struct Side {
    var state: JSONValue
    var layout: Layout?
    var properties: [(name: Name, form: JSONValue, layout: Layout)] = []
  }

  let sides: [DiffSide]
  let style: Style

  package init(sides: [DiffSide], style: Style) {
    self.sides = sides
    self.style = style
  }

  package func run(in context: JobContext) throws -> StateDifference {
    var difference = StateDifference()
    let read = try sides.compactMap { try side(at: $0, in: context, noting: &difference.verdicts) }
    guard read.count == 2 else { return difference }
    let (arena, layout) = (Arena(), read[0].layout ?? read[1].layout)
    let shared = read[0].properties.filter { own in
      read[1].properties.contains { $0.name == own.name }
    }
    let snapshots = read.map { side in
      var snapshot = Snapshot(FormReader(into: arena).value(of: side.state, as: layout), in: arena)
      snapshot.properties = arena.list(count: shared.count) { index in
        let form = side.properties.first { $0.name == shared[index].name }?.form ?? .null
        return Snapshot.Property(
          name: shared[index].name,
          value: FormReader(into: arena).value(of: form, as: shared[index].layout))
      }
      return snapshot
    }
    difference.changes = .init(StateDiff(from: snapshots[0], to: snapshots[1]), style: style)
    return difference
  }

  /// `nil` for a log that halts before its moment.
  private func side(at side: DiffSide, in context: JobContext, noting verdicts: inout [Verdict])
    throws -> Side?
  {
    switch side {
    case .file(let input):
      return Side(state: try JSONDocument(context[input]).value.withoutFieldsMark)
    case .log(let reference, let moment):
      let log = try Log(reference, in: context)
      var found: Side?
      let verdict = try log.lendState(at: moment) { state, _ in
        let properties = try zip(state.snapshot.properties, log.properties).map {
          property, declared in
          let json = JSONWriter.string { $0.write(property.value, using: state.snapshot.arena) }
          return (property.name, try JSONValue(parsing: json), declared.layout)
        }
        found = Side(
          state: try JSONValue(parsing: state.file()).withoutFieldsMark, layout: log.stateLayout,
          properties: properties)
      }
      verdicts.append(verdict)
      return found
    }
  }
}

extension JSONValue {
  fileprivate var withoutFieldsMark: JSONValue {
    (members?.count == 1 ? self[FormKey.fields] : nil) ?? self
  }
}
