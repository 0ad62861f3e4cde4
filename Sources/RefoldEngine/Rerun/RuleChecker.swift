/// Checks some of a feature's rules around each action.
struct RuleChecker {
  private let checks: [RuleCheck]
  /// Those of `checks` that have work at each point. This is the innermost loop of a bisection.
  private let beforeAction: [Unretained<RuleCheck>]
  private let afterAction: [Unretained<RuleCheck>]

  /// - Parameter selected: The rules' places in `invariants`; `nil` for all.
  init(_ invariants: [Invariant], selected: [Int]?, of live: LiveState, tracker: ActivityTracker) {
    checks = (selected ?? Array(invariants.indices)).map {
      RuleCheck.make(for: invariants[$0], at: $0, in: live, tracker: tracker)
    }
    beforeAction = checks.filter { $0.kind == .whenSending || $0.kind == .transition }.map(
      Unretained.init)
    afterAction = checks.filter { $0.kind != .whenSending }.map(Unretained.init)
  }

  var uses: [Verdict.RuleUse] { checks.map { Verdict.RuleUse(name: $0.name, count: $0.useCount) } }

  var monitorNames: [String] { checks.filter { $0.kind == .monitor }.map(\.name) }

  var needsActions: Bool { checks.contains { $0.kind != .always } }

  func forgetUses() {
    for check in checks { check.useCount = 0 }
  }

  func checkStart(noting failures: inout [Failure]) throws(KnownHalt) {
    for case let check as AlwaysCheck in checks { try check.checkState(noting: &failures) }
  }

  /// - Parameter arena: Keeps what transitions read, until after the action.
  func checkBefore(_ action: Slot, in arena: Unretained<Arena>, noting failures: inout [Failure])
    throws
  {
    for check in beforeAction {
      try check.use { try $0.before(action, in: arena, noting: &failures) }
    }
  }

  func checkAfter(_ action: Slot, noting failures: inout [Failure]) throws {
    for check in afterAction { try check.use { try $0.after(action, noting: &failures) } }
  }
}
