/// What searching a log for a goal came to.
package struct Bisection: Codable {
  /// What a search looks for. A halt ends any search, and so is always found.
  package enum Goal: Codable, Equatable {
    /// A violation of any declared rule, or a divergence.
    case anyFailure
    /// A violation of one declared rule.
    case rule(String)
    /// A step after which the expression is false.
    case expression(String)
    /// A step after which the expression is true.
    case sought(String)
    /// A step that turns the expression from true to false.
    case breaking(String)
    /// Nothing but a halt.
    case halt
  }

  /// What became of a `whenSending` rule that no action met.
  package struct IdleGuard: Codable {
    /// The first step that turned its condition false, if any did.
    package var firstBreak: SpelledStep?
    package var reason: String?
    /// Whether a property has the rule's name, and so can stand for it in an expression.
    package let isAlsoProperty: Bool

    package init(isAlsoProperty: Bool) {
      self.isAlsoProperty = isAlsoProperty
    }
  }

  package let featureName: String
  package let goal: Goal
  package var verdict: Verdict
  package var finding: Finding?
  /// Where the finding is a divergence, the first failure of another kind.
  package var laterFinding: Finding?
  /// Whether the goal's expression was true at any step.
  package let wasEverTrue: Bool
  package var idleGuard: IdleGuard?
  /// As the log's header has it.
  package var appVersion: String?
  /// How many warnings reading the log gave.
  package var warningCount: Int = 0

  package init(
    featureName: String, goal: Goal, verdict: Verdict, finding: Finding?, wasEverTrue: Bool
  ) {
    self.featureName = featureName
    self.goal = goal
    self.verdict = verdict
    self.finding = finding
    self.wasEverTrue = wasEverTrue
  }
}
