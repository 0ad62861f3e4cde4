extension Statistics {
  package func write(with pen: Pen) {
    func time(_ nanoseconds: Int) -> String {
      duration(nanoseconds) + (isUnresolved(nanoseconds) ? "*" : " ")
    }
    let actions = timings.actions
    let total = actions.reduce(0) { $0 + $1.total }
    pen.line(
      "\(counted(verdict.stepCount, "action"))\(verdict.isRecorded ? " as the app recorded" : ""), \(duration(total)) in the reducer",
      in: .bold)
    pen.line()
    let rows = actions.map { action in
      [action.name, grouped(action.count), duration(action.total)]
        + [action.median, action.percentile99, action.maximum].map(time)
        + [Self.bar(action.total, outOf: actions[0].total)]
    }
    pen.table([["action", "count", "total", "p50 ", "p99 ", "max ", ""]] + rows, numeric: 1..<6)
    if actions.contains(where: { isUnresolved($0.median) }) {
      pen.line(
        "* Below what the clock can resolve: every time includes a reading of it, about "
          + "\(duration(timings.clockResolution)).", in: .faint)
    }
    pen.line()
    pen.line("Slowest steps", in: .bold)
    pen.table(
      timings.slowest.map {
        [time($0.nanoseconds), "#\($0.number)", $0.action, "line \($0.line)"]
      },
      numeric: 0..<2, indent: "  ")
    pen.line()
    pen.line("Most-changed paths, by number of steps", in: .bold)
    pen.table(
      paths.map {
        [grouped($0.stepCount), "\($0.path)", Self.bar($0.stepCount, outOf: paths[0].stepCount)]
      },
      numeric: 0..<1, indent: "  ")
    if verdict.hasFinding || !verdict.caveats.isEmpty { pen.line() }
    pen.write(verdict.caveats)
    if verdict.hasFinding {
      pen.line(
        "\(counted(verdict.failingStepCount, "failing step")); bisect finds the first", in: .red)
    }
  }

  /// Whether the reducer's share of a time is less than the clock's own.
  func isUnresolved(_ nanoseconds: Int) -> Bool {
    !verdict.isRecorded && nanoseconds <= 2 * timings.clockResolution
  }

  private static func bar(_ amount: Int, outOf most: Int) -> String {
    let eighths = max(1, Int(Double(amount) / Double(max(1, most)) * 16 * 8))
    return String(repeating: "█", count: eighths / 8)
      + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
  }
}
