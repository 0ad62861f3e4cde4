/// What a feature's declarations say can happen in its live state.
final class DeclaredActions {
  /// What one action's effect may answer.
  struct Effect {
    /// Its declaration's place in the feature.
    let declaration: Int
    let answers: BorrowedArray<ActionID>
  }

  let table: ActionTable
  let listsActions: Bool
  let hasEffects: Bool
  let restrictsActions: Bool
  @exclusivity(unchecked) var effects: PlainList<Effect> = PlainList()
  /// How many names have been an answer's. Such an action is never sent unprompted.
  @exclusivity(unchecked) private(set) var answerCount: Int = 0
  /// By the places of the table's names.
  @exclusivity(unchecked) private var areAnswers: PlainList<Bool> = PlainList()
  @exclusivity(unchecked) private var effectNumbers: FingerprintTable<Int32> = FingerprintTable()
  /// What the latest declaration has listed.
  @exclusivity(unchecked) private var listed: PlainList<ActionID> = PlainList()
  private let storage: Arena = Arena()
  private let declarations: Declarations
  private let guards: [(index: Int, condition: Invariant.Condition)]
  private let state: Slot
  private let tracker: ActivityTracker

  init(of feature: AnyFeature, state: Slot, tracker: ActivityTracker, answerNames: [String]) {
    self.table = ActionTable(for: feature)
    self.declarations = feature.declarations
    self.state = state
    self.tracker = tracker
    self.guards = feature.invariants.enumerated().compactMap { index, invariant in
      guard case .whenSending(let condition) = invariant.rule else { return nil }
      return (index, condition)
    }
    listsActions = !declarations.sending.isEmpty
    hasEffects = !declarations.effects.isEmpty
    restrictsActions = !declarations.allowing.isEmpty || !guards.isEmpty
    for name in answerNames { noteAnswer(named: table.place(of: Name(name))) }
  }

  var answerNames: [String] {
    (0..<areAnswers.count).filter { areAnswers[$0] }.map { table.names[$0].string }.sorted()
  }

  func isAnswer(_ id: ActionID) -> Bool {
    let name = table[id].name
    return name < areAnswers.count && areAnswers[name]
  }

  func allows(_ action: Slot) throws -> Bool {
    guard !declarations.allowing.isEmpty else { return true }
    return try tracker.during(.declaration) {
      declarations.allowing.allSatisfy { $0(state, action) }
    }
  }

  /// A `whenSending` rule is taken as the UI's guard.
  func passesGuards(_ action: Slot) throws -> Bool {
    defer { tracker.leave() }
    for (index, condition) in guards {
      try tracker.enter(.rule(index))
      if condition.applies(action), !condition.holds(state) { return false }
    }
    return true
  }

  /// What `sending` lists, valid until another declaration is asked.
  func listedActions() throws -> BorrowedArray<ActionID> {
    try collecting { visit in
      for list in declarations.sending { list(state, visit) }
    }
  }

  /// Passes on each effect that an action, which has just been reduced, starts.
  func forEachEffect(of action: Slot, _ start: (_ number: Int32, _ cancelsOthers: Bool) -> Void)
    throws
  {
    for index in declarations.effects.indices {
      let answers = try collecting { declarations.effects[index].answers(action, state, $0) }
      guard !answers.isEmpty else { continue }
      start(number(ofEffect: index, answering: answers), declarations.effects[index].isLatestOnly)
    }
  }

  private func number(ofEffect declaration: Int, answering answers: BorrowedArray<ActionID>)
    -> Int32
  {
    var key = Fingerprint()
    key.add(word: UInt64(declaration))
    for id in answers { key.add(word: UInt64(id)) }
    if let known = effectNumbers[key] { return known }
    effectNumbers.insert(key, as: Int32(effects.count))
    effects.append(
      Effect(declaration: declaration, answers: storage.list(count: answers.count) { answers[$0] }))
    for id in answers { noteAnswer(named: table[id].name) }
    return Int32(effects.count - 1)
  }

  private func noteAnswer(named place: Int) {
    while areAnswers.count <= place { areAnswers.append(false) }
    if !areAnswers[place] { answerCount += 1 }
    areAnswers[place] = true
  }

  private func collecting(_ list: ((Slot) -> Void) -> Void) throws -> BorrowedArray<ActionID> {
    listed.truncate(to: 0)
    try tracker.enter(.declaration)
    list { action in
      if let id = table.id(of: action, from: .derived) { listed.append(id) }
    }
    tracker.leave()
    return listed.elements
  }
}
