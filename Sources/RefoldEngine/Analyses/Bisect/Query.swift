/// What to look for in a log, as it was typed.
package struct Query: Codable {
  /// A declared invariant's name, or else an expression that must always hold.
  package var invariant: String?
  /// An expression whose turning false is looked for.
  package var breaks: String?
  /// An expression whose first being true is looked for.
  package var sought: String?
  package var range: StepRange = StepRange()
  /// Whether a divergence is one of the failures that are looked for.
  var countsDivergences: Bool = true

  package init(invariant: String?) {
    self.invariant = invariant
  }
}
