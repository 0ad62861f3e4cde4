extension FeatureSummary {
  package func write(with pen: Pen, isDefault: Bool) {
    pen.write(name, in: .bold)
    pen.line("\(isDefault ? " (default)" : ""): \(stateType), \(actionType)")
    let lists = [
      ("invariants", rules.map { "\($0.name) (\($0.detail ?? ""))" }),
      ("properties", properties), ("ignoring", ignoredPaths),
    ]
    for (title, items) in lists where !items.isEmpty {
      pen.line("  \(title): " + items.joined(separator: ", "))
    }
    guard let actions else { return pen.line("  actions: their type does not list them") }
    pen.line("  actions:")
    pen.table(actions.map { [$0.name, $0.detail ?? ""] }, indent: "    ")
  }
}
