/// A live state with its monitors' memories: all that one step hands on to the next.
package final class LiveState {
  let state: Value
  /// For each invariant, its memory if it is a monitor.
  let memories: [Value?]
  /// For every capture of the state, and of its actions.
  let numbering: Numbering
  /// Whether actions before this state are missing, so that no monitor's memory can be trusted.
  @exclusivity(unchecked) var lacksPast: Bool = false
  private let wholeLayout: Layout
  private lazy var recordingLayout: Layout = .of(state.layout.type, for: .recordingState)
  private let storage: Arena

  /// - Parameter adjust: Changes the initial state before any monitor sees it.
  init(of feature: AnyFeature, layout: Layout, adjust: (Slot) throws -> Void) rethrows {
    let storage = Arena()
    let state =
      storage.make(layout, feature.makeInitialState)
    try adjust(state.slot)
    self.storage = storage
    self.state = state
    self.numbering = Numbering()
    self.wholeLayout = feature.wholeStateLayout
    self.memories = feature.invariants.map { invariant in
      guard case .monitor(let memory, _) = invariant.rule else { return nil }
      return memory.value(from: state.slot, in: storage)
    }
  }

  /// Only for a state that `isCopyable`.
  init(copying other: LiveState) {
    let storage = Arena()
    self.storage = storage
    self.state = storage.copy(other.state)
    self.numbering = other.numbering
    self.lacksPast = other.lacksPast
    self.wholeLayout = other.wholeLayout
    self.memories = other.memories.map { $0.map { storage.copy($0) } }
  }

  /// The state with its ignored fields too.
  var wholeState: Value { Value(layout: wholeLayout, in: state.slot) }

  /// The state now with its ignored fields too, valid while `arena` is.
  func capturedWhole(in arena: Arena) throws -> Value {
    try arena.capture(wholeState, numbering: numbering)
  }

  /// The state with the changes in a record made to it, as far as they fit.
  func applying(_ record: JSONNode, of log: Log, line: Int) throws -> RecordedState {
    var form = try JSONValue(parsing: RecordedForm(of: recordable).json)
    for operation in record[.changes].flatMap({ JSONValue($0).elements }) ?? [] {
      _ = form.apply(operation)
    }
    let marked = JSONValue.object(JSONMembers([(FormKey.fields.description, form)]))
    let document = try JSONDocument(
      state: WrittenValue(json: marked.description), fileName: log.name, line: line)
    return RecordedState(document, of: state.layout.type, vocabulary: log.stateVocabulary())
  }

  /// The state, through the layout by which it is recorded.
  var recordable: Value { Value(layout: recordingLayout, in: state.slot) }

  /// Whether a copy would be independent. It would share any object, and whatever a closure or a
  /// pointer leads to.
  var isCopyable: Bool {
    let scratch = Arena()
    return ([wholeState] + memories.compactMap { $0 }).allSatisfy { value in
      (try? value.sharesStorage()) == false
        && !value.contains(in: scratch) { $0.kind == .opaque }
    }
  }
}

/// A copy of the live state at one step, from which a pass can go on.
struct Bookmark {
  let live: LiveState
  let stepNumber: Int
}
