/// The breakpoints and watches that `continue` stops for.
@MainActor
struct Stops {
  private enum Condition {
    case action(String)
    case expression(Expression)
    case change(PathWatcher)
  }

  private var stops: [(number: Int, title: String, condition: Condition)] = []
  private var lastNumber: Int = 0

  var titles: [String] { stops.map(\.title) }

  /// Returns its title.
  mutating func addBreakpoint(_ text: String, in timeline: Timeline) throws -> String {
    let catalog = ActionCatalog(of: timeline.log.feature)
    let objection = catalog.objection(to: text)
    if catalog.entries != nil, objection == nil {
      return add("Breakpoint", at: text, .action(text))
    }
    do {
      return add(
        "Breakpoint", at: text, .expression(try Expression(condition: text, in: timeline.log)))
    } catch {
      guard text.allSatisfy({ $0.isLetter || $0.isNumber }) else { throw error }
      // Where the types list no actions, the log says which there are.
      var names: Set<String> = []
      if objection == nil {
        try timeline.visit(0...timeline.lastStep) { names.insert($0.action?.name.string ?? "") }
      }
      if names.contains(text) { return add("Breakpoint", at: text, .action(text)) }
      throw UsageError(
        objection ?? "no action named '\(text)'"
          + names.subtracting([""]).sorted().suggestion(for: text))
    }
  }

  mutating func addWatch(_ watcher: PathWatcher) -> String {
    add("Watch", at: watcher.text, .change(watcher))
  }

  /// Removes one stop by its number, or all of them.
  mutating func delete(_ number: Int?) throws {
    guard number == nil || stops.contains(where: { $0.number == number }) else {
      throw UsageError("there is no breakpoint or watch \(number ?? 0); 'break' lists them")
    }
    stops.removeAll { number == nil || $0.number == number }
  }

  /// The title of the first stop that this step meets.
  func met(by step: Step) throws -> String? {
    try stops.first { stop in
      switch stop.condition {
      case .action(let name): step.action?.name.string.isAction(under: name) == true
      case .expression(let expression): try expression.turnsTrue(at: step)
      case .change(let watcher): !watcher.changes(in: step).isEmpty
      }
    }?.title
  }

  private mutating func add(_ kind: String, at text: String, _ condition: Condition) -> String {
    lastNumber += 1
    let title = "\(kind) \(lastNumber): \(text)"
    stops.append((lastNumber, title, condition))
    return title
  }
}
