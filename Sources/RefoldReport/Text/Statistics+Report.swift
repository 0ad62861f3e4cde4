extension Statistics {
  package func write(with pen: Pen) {
    func time(_ nanoseconds: Int) -> String {
      duration(nanoseconds) + (isUnresolved(nanoseconds) ? "*" : " ")
    }
    let total = actions.reduce(0) { $0 + $1.times.total }
    pen.line("\(counted(stepCount, "action")), \(duration(total)) in the reducer", in: .bold)
    pen.line()
    let rows = actions.map { action in
      let times = action.times
      return [action.name, grouped(times.count), duration(times.total)]
        + [times.percentile(50), times.percentile(99), times.maximum].map(time)
        + [Self.bar(times.total, outOf: actions[0].times.total)]
    }
    pen.table([["action", "count", "total", "p50 ", "p99 ", "max ", ""]] + rows, numeric: 1..<6)
    if actions.contains(where: { isUnresolved($0.times.percentile(50)) }) {
      pen.line(
        "* Below what the clock can resolve: every time includes a reading of it, about "
          + "\(duration(clockResolution)).", in: .faint)
    }
    pen.line()
    pen.line("Slowest steps", in: .bold)
    pen.table(
      slowest.map { [time($0.nanoseconds), "#\($0.number)", $0.action, "line \($0.line)"] },
      numeric: 0..<2, indent: "  ")
    pen.line()
    pen.line("Most-changed paths, by number of steps", in: .bold)
    pen.table(
      paths.map { [grouped($0.steps), $0.path, Self.bar($0.steps, outOf: paths[0].steps)] },
      numeric: 0..<1, indent: "  ")
    guard failureCount > 0 else { return }
    pen.line()
    pen.line(
      "\(counted(failureCount, "step")) with a violation or divergence; bisect finds the first",
      in: .red)
  }

  package var json: JSONValue {
    let actions: [JSONValue] = actions.map { action in
      let times = action.times
      return .object([
        "action": .string(action.name), "count": JSONValue(times.count),
        "total": JSONValue(times.total),
        "p50": JSONValue(times.percentile(50)), "p99": JSONValue(times.percentile(99)),
        "max": JSONValue(times.maximum),
        "belowResolution": .bool(isUnresolved(times.percentile(50))),
      ])
    }
    let slowest: [JSONValue] = slowest.map {
      .object([
        "step": JSONValue($0.number), "line": JSONValue($0.line), "action": .string($0.action),
        "nanoseconds": JSONValue($0.nanoseconds),
      ])
    }
    return .object([
      "steps": JSONValue(stepCount), "failures": JSONValue(failureCount),
      "clockResolution": JSONValue(clockResolution), "actions": .array(actions),
      "slowest": .array(slowest),
      "paths": .array(
        paths.map { .object(["path": .string($0.path), "steps": JSONValue($0.steps)]) }),
    ])
  }

  /// Whether the reducer's share of a time is less than the clock's own.
  private func isUnresolved(_ nanoseconds: Int) -> Bool { nanoseconds <= 2 * clockResolution }

  private static func bar(_ amount: Int, outOf most: Int) -> String {
    let eighths = max(1, Int(Double(amount) / Double(max(1, most)) * 16 * 8))
    return String(repeating: "█", count: eighths / 8)
      + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
  }
}
