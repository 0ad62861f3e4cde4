extension AnyFeature {
  package func write(with pen: Pen, isDefault: Bool) {
    pen.write(name, in: .bold)
    pen.line("\(isDefault ? " (default)" : ""): \(stateType), \(actionType)")
    let lists = [
      ("invariants", invariants.map { "\($0.name.string) (\($0.kind))" }),
      ("properties", properties.map(\.name.string)), ("ignoring", ignoredPaths),
    ]
    for (title, items) in lists where !items.isEmpty {
      pen.line("  \(title): " + items.joined(separator: ", "))
    }
    guard let actions else { return pen.line("  actions: their type does not list them") }
    pen.line("  actions:")
    pen.table(actions.map { [$0.name, $0.sample ?? ""] }, indent: "    ")
  }

  package var json: JSONValue {
    let invariants = invariants.map {
      JSONValue.object(["name": .string($0.name.string), "kind": .string($0.kind.rawValue)])
    }
    let actions = actions?.map {
      JSONValue.object(["name": .string($0.name), "sample": JSONValue($0.sample)])
    }
    return .object([
      "name": .string(name), "invariants": .array(invariants),
      "properties": .array(properties.map { .string($0.name.string) }),
      "ignoring": .array(ignoredPaths.map(JSONValue.string)),
      "actions": actions.map(JSONValue.array) ?? .null,
    ])
  }

  private var actions: [(name: String, sample: String?)]? {
    let catalog = ActionCatalog(of: self)
    return catalog.entries?.map { ($0.name, catalog.sampleLine(for: $0)) }
  }
}
