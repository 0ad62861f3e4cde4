/// A declared rule, with its types erased.
package struct Invariant {
  typealias Test = (Slot) -> Bool
  /// Takes a monitor's memory or a transition's old value, the action, and the new state.
  typealias RememberingTest = (_ memory: Slot, _ action: Slot, _ state: Slot) -> Bool

  struct Condition {
    let applies: Test
    let holds: Test
    let reason: (Slot) -> String?
  }

  enum Rule {
    case always(Test)
    case whenSending(Condition)
    case transition(StateGetter, RememberingTest)
    case monitor(StateGetter, RememberingTest)
  }

  package enum Kind: String {
    case always, whenSending, transition, monitor
  }

  package let name: String
  let rule: Rule

  package var kind: Kind {
    switch rule {
    case .always: .always
    case .whenSending: .whenSending
    case .transition: .transition
    case .monitor: .monitor
    }
  }
}
