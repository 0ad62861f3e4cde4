extension Triage {
  /// With the default style, these keep the summary to a screen.
  private static let mostGroups: Int = 6
  private static let mostFiles: Int = 3

  /// - Parameter command: Gives the command line that bisects one log.
  package func write(with pen: Pen, command: (String) -> String) {
    let shown = groups.prefix(pen.style.isFull ? .max : Self.mostGroups)
    let namesFeatures = Set(groups.map(\.featureName)).count > 1
    for group in shown { write(group, namingFeature: namesFeatures, with: pen) }
    if shown.count < groups.count {
      let rest = groups.dropFirst(shown.count)
      pen.line(
        "… and \(counted(rest.count, "rarer failure")) in \(counted(rest.flatMap(\.members).count, "log")); --full lists them"
      )
    }
    write(doubtful, as: "with no failure, but a caveat", in: .yellow, with: pen)
    write(unreadable, as: "unreadable", in: .red, with: pen)
    if pen.style.isFull, !clean.isEmpty {
      pen.line("No failure:")
      for member in clean { pen.line("    " + member.name) }
    }
    if failingCount + doubtful.count + unreadable.count == 0 {
      return pen.line("✓ no failure in \(counted(logCount, "log"))", in: .green)
    }
    pen.line()
    pen.line(
      "\(counted(logCount, "log")): \(grouped(failingCount)) failing in \(counted(groups.count, "way")), "
        + "\(grouped(clean.count)) with no failure, \(grouped(unreadable.count)) unreadable")
    guard let first = groups.first, first.shortest.paths.count == 1 else { return }
    pen.line("For a cause: " + command(first.shortest.name))
  }

  private func write(_ group: Group, namingFeature: Bool, with pen: Pen) {
    let feature = namingFeature ? " of \(group.featureName)" : ""
    pen.line(
      "✗ \(counted(group.members.count, "log"))\(feature): \(group.finding.headline)", in: .red)
    let versions = group.versionCounts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
      .map { "\($0.key) (\(grouped($0.value)))" }
    if !versions.isEmpty {
      pen.line("    app " + listed(versions, atMost: pen.style.isFull ? .max : 5))
    }
    pen.line(
      "    shortest: \(group.shortest.name), at step \(group.shortest.failingStep)"
        + (group.examplePath.map { "; shrunk: " + $0 } ?? ""))
    guard pen.style.isFull else { return }
    for member in group.members { pen.line("    " + member.paths.joined(separator: " + ")) }
  }

  private func write(
    _ files: [(path: String, message: String)], as title: String, in color: Color, with pen: Pen
  ) {
    if files.isEmpty { return }
    pen.line("! \(counted(files.count, "log")) \(title)", in: color)
    let shown = files.prefix(pen.style.isFull ? .max : Self.mostFiles)
    for (path, message) in shown {
      pen.line("    " + (message.hasPrefix(path) ? message : "\(path): \(message)"))
    }
    if shown.count < files.count {
      pen.line("    … and \(grouped(files.count - shown.count)) more")
    }
  }
}

extension Finding {
  /// The failure, its action and its reason, on one line.
  var headline: String {
    let event =
      failure == .divergence
      ? "the replay diverges from the app" : failure.halt?.event ?? "\(failure.name) is violated"
    let place =
      action.map { " at " + $0 } ?? (failure == .divergence ? "" : " in the initial state")
    return event + place + (failure.reason.map { ": " + $0 } ?? "")
  }
}
