/// What a whole replay came to, whichever of its steps were shown.
package struct ReplaySummary {
  private var reducerNanoseconds: Int = 0
  private var violationCount: Int = 0
  private var divergenceCount: Int = 0
  private var first: (name: Name, step: Int)?
  package var shownCount: Int = 0

  package init() {}

  package var hasFinding: Bool { violationCount + divergenceCount > 0 }

  package mutating func count(_ step: Step) {
    reducerNanoseconds &+= step.nanoseconds
    guard step.hasViolations, let violation = step.violations.first else { return }
    violationCount += step.violations.count
    first = first ?? (violation.name, step.number)
  }

  package mutating func countDivergence() {
    divergenceCount += 1
  }

  package func write(with pen: Pen, of fold: Fold) {
    var parts = [counted(fold.step.number, "action")]
    if shownCount < fold.step.number { parts[0] += " (\(grouped(shownCount)) shown)" }
    if fold.reader.omissions.skippedCounts.values.reduce(0, +) > 0 {
      parts.append(
        counted(fold.reader.omissions.skippedCounts.values.reduce(0, +), "record") + " skipped")
    }
    if fold.reader.omissions.badCount > 0 {
      parts.append(counted(fold.reader.omissions.badCount, "bad record") + " passed over")
    }
    if pen.style.showsTimings { parts.append(duration(reducerNanoseconds) + " in the reducer") }
    if divergenceCount > 0 { parts.append(counted(divergenceCount, "divergence")) }
    parts.append(
      first.map {
        "\(counted(violationCount, "violation")) (first: \($0.name.string) at step \($0.step))"
      }
        ?? "no violations")
    pen.line()
    pen.line(parts.joined(separator: ", "), in: hasFinding ? .red : .green)
  }
}
