/// Where an action that a search sends has come from, the most trustworthy first.
package enum ActionOrigin: Int, Codable, Comparable {
  case recorded
  /// It has no payload, or one that a declaration or the state supplied.
  case derived
  case invented

  package static func < (lhs: ActionOrigin, rhs: ActionOrigin) -> Bool {
    lhs.rawValue < rhs.rawValue
  }
}

/// What a search for failures came to.
package struct Exploration {
  /// What the breadth-first part of it has covered.
  package struct Coverage: Codable {
    /// With the monitors' memories and the pending effects.
    package var stateCount: Int = 0
    package var actionCount: Int = 0
    /// Every sequence of so many actions has been tried.
    package var depth: Int = 0
    package var isComplete: Bool = false
    package var hasHitMemoryLimit: Bool = false
    /// How many effects could be pending at once, if more were started.
    package var pendingLimit: Int?

    package init() {}
  }

  /// Something that limits what it can claim.
  package enum Note: Codable, Equatable {
    case narrowerThanApp(file: String, line: Int, action: String)
    case unrecordable(action: String)
    case blindSpots([StatePath])
    case notRepeated(failure: String, action: String?)
    case avoided(actions: [String])
    case fixedContexts

    package var spoilsCompleteness: Bool {
      switch self {
      case .unrecordable, .blindSpots, .notRepeated, .avoided: true
      case .narrowerThanApp, .fixedContexts: false
      }
    }
  }

  package struct Call {
    /// Spelled already.
    let call: String
    let origin: ActionOrigin

    package init(call: String, origin: ActionOrigin) {
      self.call = call
      self.origin = origin
    }
  }

  package struct Failure {
    package let finding: Finding
    let goal: Bisection.Goal
    package let steps: [Call]
    /// An ordinary log that ends in it.
    package let log: String
    /// Where that has been written.
    package var path: String?

    package init(finding: Finding, goal: Bisection.Goal, steps: [Call], log: String) {
      self.finding = finding
      self.goal = goal
      self.steps = steps
      self.log = log
    }

    package var leastTrustedOrigin: ActionOrigin { steps.map(\.origin).max() ?? .recorded }
  }

  package var coverage: Coverage = Coverage()
  package var stepCount: Int = 0
  package var failures: [Failure] = []
  package var notes: [Note] = []
  package var unsentActions: [String] = []

  package init() {}
}
