/// Which of a feature's declarations a list of actions must keep to.
package struct Legality: Codable {
  /// What a log did that the declarations do not foresee. The lists that are cut from it may do the same.
  package struct Concessions: Codable {
    /// The lines of the actions that could not have been sent.
    var illegalLines: Set<Int> = []
    /// For an answer that is not one of the declared values, the line of the action that it answers.
    var causes: [Int: Int] = [:]
  }

  /// `nil` to keep only to `allowing`. Otherwise the names of the actions that are answers.
  var answerNames: [String]?
  /// `nil` to gather them, and refuse nothing.
  var concessions: Concessions?
}

/// Follows a list of actions, and judges whether the app could have sent each.
final class LegalityChecker: RerunObserver {
  struct IllegalAction: Error {}

  /// Oldest first.
  private(set) var pending: [(effect: Int32, line: Int)] = []
  private(set) var concessions: Legality.Concessions
  private let declared: DeclaredActions
  private let legality: Legality
  /// The action whose effects are yet to start.
  private var reduced: (id: ActionID, line: Int)?

  init(_ legality: Legality, following declared: DeclaredActions) {
    self.declared = declared
    self.legality = legality
    self.concessions = legality.concessions ?? Legality.Concessions()
  }

  func willReduce(_ action: Slot, atLine line: Int) throws {
    try admit(action, atLine: line)
    // Reducing may release the action, and the table keeps a copy.
    reduced =
      legality.answerNames == nil
      ? nil : declared.table.id(of: action, from: .recorded).map { ($0, line) }
  }

  func didReach(step: Int, isLast: Bool) throws {
    guard let (id, line) = reduced.take() else { return }
    try startEffects(of: declared.table[id].slot, atLine: line)
  }

  /// Call this before the action is reduced. Returns whether the declarations have no such action at all now.
  @discardableResult
  func admit(_ action: Slot, atLine line: Int) throws -> Bool {
    var (isLegal, isForeseen) = (true, true)
    if legality.answerNames != nil, let id = declared.table.id(of: action, from: .recorded) {
      (isLegal, isForeseen) =
        declared.isAnswer(id) ? deliver(id, atLine: line) : try judge(sending: id, action)
    } else {
      isLegal = try declared.allows(action)
      isForeseen = isLegal
    }
    guard !isLegal else { return false }
    if concessions.illegalLines.insert(line).inserted, legality.concessions != nil {
      throw IllegalAction()
    }
    return !isForeseen
  }

  /// Call this after the action is reduced.
  func startEffects(of action: Slot, atLine line: Int) throws {
    try declared.forEachEffect(of: action) { effect, cancelsOthers in
      let declaration = declared.effects[Int(effect)].declaration
      if cancelsOthers {
        pending.removeAll { declared.effects[Int($0.effect)].declaration == declaration }
      }
      pending.append((effect, line))
    }
  }

  /// A broken guard is the app's fault, and another value than those listed is only to be expected.
  private func judge(sending id: ActionID, _ action: Slot) throws -> (
    isLegal: Bool, isForeseen: Bool
  ) {
    guard try declared.allows(action) else { return (false, false) }
    let (listed, table) = (
      declared.listsActions ? try Array(declared.listedActions()) : [id], declared.table
    )
    return (
      try listed.contains(id) && declared.passesGuards(action),
      listed.contains { table[$0].name == table[id].name }
    )
  }

  private func deliver(_ id: ActionID, atLine line: Int) -> (isLegal: Bool, isForeseen: Bool) {
    func answers(_ place: Int) -> BorrowedArray<ActionID> {
      declared.effects[Int(pending[place].effect)].answers
    }
    let table = declared.table
    let alike = pending.indices.filter { answers($0).contains { table[$0].name == table[id].name } }
    var place = alike.first { answers($0).contains(id) }
    if place == nil {
      place =
        legality.concessions == nil
        ? alike.first : alike.first { pending[$0].line == concessions.causes[line] }
      if let place { concessions.causes[line] = pending[place].line }
    }
    guard let place else { return (false, false) }
    pending.remove(at: place)
    return (true, true)
  }
}

extension Rerun {
  /// From now on, an action that breaks the declarations is an error, unless it is conceded.
  @discardableResult
  func hold(to legality: Legality, of feature: AnyFeature) -> LegalityChecker {
    let declared = DeclaredActions(
      of: feature, state: live.state.slot, tracker: tracker, answerNames: legality.answerNames ?? []
    )
    let checker = LegalityChecker(legality, following: declared)
    observers.append(checker)
    return checker
  }
}
