/// A declared rule. Its closures take the addresses of the user's values.
package struct Invariant: Sendable {
  typealias Test = @MainActor (UnsafeRawPointer) -> Bool
  /// Takes a monitor's memory or a transition's old value, the action, and the new state.
  typealias RememberingTest =
    @MainActor (UnsafeRawPointer, UnsafeRawPointer, UnsafeRawPointer) -> Bool

  struct Condition: Sendable {
    let applies: Test
    let holds: Test
    let reason: @MainActor (UnsafeRawPointer) -> String?
  }

  enum Rule: Sendable {
    case always(Test)
    case whenSending(Condition)
    case transition(Reading, RememberingTest)
    case monitor(Reading, RememberingTest)
  }

  package enum Kind: String {
    case always, whenSending, transition, monitor
  }

  package let name: Name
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
