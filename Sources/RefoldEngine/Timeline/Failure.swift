/// How a log first fails.
package struct Failure: Codable, Equatable {
  package var step: Int
  package var invariant: String
  package var action: String?
  package var reason: String?
  /// For a crash, what tells it from another.
  private var site: String?

  package init(crashAt step: Int, action: String, reason: String, site: String) {
    self.step = step
    self.invariant = Violation.crash.string
    self.action = action
    self.reason = reason
    self.site = site
  }

  /// The first failure that meets `goal`, divergences aside: they are not the actions' doing.
  package init?(firstIn log: Log, meeting goal: Goal) throws {
    let search = try Search(for: goal, in: log)
    while let violation = try search.next()?.first {
      guard violation.name != Violation.divergence else { continue }
      step = search.fold.step.number
      invariant = violation.name.string
      action = search.fold.step.action?.name.string
      reason = violation.reason
      return
    }
    return nil
  }

  package var isCrash: Bool { site != nil }

  func isSameWay(as other: Failure) -> Bool {
    invariant == other.invariant && action == other.action
      && site ?? reason == other.site ?? other.reason
  }
}
