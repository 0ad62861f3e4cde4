/// Writes the results of `bisect --all`, a finding at a time.
package struct FindingList {
  private let goal: Bisection.Goal
  private let pen: Pen
  private let json: JSONWriter?
  private var count: Int = 0

  package init(for goal: Bisection.Goal, asJSON: Bool, with pen: Pen) {
    self.goal = goal
    self.pen = pen
    self.json = asJSON ? JSONWriter(to: pen.output) : nil
  }

  package mutating func add(_ finding: Finding) {
    count += 1
    guard let json else { return finding.writeBriefly(for: goal, with: pen) }
    if count == 1 {
      json.output.append("{")
      json["violation"].write(finding)
      json["violations"].output.append("[")
    }
    json.write(finding)
  }

  /// A list is asked for only once a first pass has found something to put in it.
  package func finish(_ verdict: Verdict) throws {
    guard count > 0 else {
      throw RefoldError(
        .other(
          "the log failed in one replay and not in the next, so the reducer is not deterministic"))
    }
    guard let json else {
      pen.line()
      pen.write(verdict.caveats)
      return pen.line(
        "\(counted(count, "violation")) in \(counted(verdict.countInRange, "action")); for one in full, bisect --from its step"
      )
    }
    json.output.append("]")
    json["steps"].write(verdict.stepCount)
    json.writeMember(verdict.caveats)
    json.output.append("}\n")
  }
}
