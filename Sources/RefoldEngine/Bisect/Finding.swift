/// A violation with its story.
package struct Finding {
  /// Stands in `lastWrites` for a state that has no fields.
  package static let wholeState: Name = Name("state")

  package let violation: Violation
  package let step: Step
  /// The action since which the rule has been false for this same reason; for a monitor, the last
  /// to change its memory. It is `step` itself where that action broke the rule.
  package let cause: Step?
  /// For each field of the state that the action met, the step that last changed it.
  package let lastWrites: [Name: Int]
  /// For an expression, the values that made it false.
  package let terms: [(path: String, value: Operand)]
  package let divergence: Divergence?
}
