/// A state as a header, a checkpoint or a state file holds it.
///
/// It is always read against a state of the running program: the initial one, or the replayed one. A field
/// that it lacks has that state's value, and one that the program lacks is left unread. Both are warned of.
package struct RecordedState {
  package typealias Warn = (LogProblem) throws -> Void

  let document: JSONDocument
  /// For recording.
  let layout: Layout
  let vocabulary: Vocabulary
  /// The state itself, inside any mark.
  let root: JSONNode

  package init(_ document: JSONDocument, of type: Any.Type, vocabulary: Vocabulary) {
    self.init(document, as: .of(type, for: .recordingState), vocabulary: vocabulary)
  }

  private init(_ document: JSONDocument, as layout: Layout, vocabulary: Vocabulary) {
    let marked = document.root.soleKey.flatMap { $0.spells(FormKey.fields) ? $0.value : nil }
    var vocabulary = vocabulary
    vocabulary.isByFields = marked != nil
    self.document = document
    self.layout = layout
    self.vocabulary = vocabulary
    self.root = marked ?? document.root
  }

  /// If not, it is `Codable` JSON, or was typed.
  package var isByFields: Bool { vocabulary.isByFields }

  /// Makes the state in `target` this one.
  ///
  /// - Parameters:
  ///   - isComplete: For a file that was given by name, where whatever would be warned of is an error.
  ///   - keepsWhatFails: Whether a part that cannot be rebuilt is only warned of, and left as it is.
  package func lay(
    over target: Slot, isComplete: Bool = false, keepsWhatFails: Bool = false,
    warn: (LogProblem) -> Void = { _ in }
  ) throws {
    func report(_ problem: LogProblem) throws {
      if isComplete, !problem.fault.isStandIn { throw problem }
      warn(problem)
    }
    let base = Value(layout: layout, in: target)
    if let type = decodableType {
      let state = try decode(type, fillingFrom: isComplete ? nil : base, warn: report)
      return layout.replace(target, with: state)
    }
    let initial = try JSONValue(parsing: RecordedForm(of: base).json)
    var kept: [(node: JSONNode, fault: Fault)] = []
    try read(warn: report) { recorded, noteMissing in
      let noteKept = { (error: any Error) in
        kept.append(recorded.withSession { $0.diagnose(error) })
      }
      do {
        let overlay = StateOverlay(
          noteMissing: noteMissing, noteKept: keepsWhatFails ? noteKept : nil)
        try overlay.lay(recorded, over: target, layout, initial: initial)
        try recorded.resolveWaitingReferences()
        if isByFields, kept.isEmpty { try confirmSharing(of: base, isAsIn: recorded) }
      } catch  where keepsWhatFails {
        recorded.node.markRead()
        noteKept(error)
      }
    }
    for (node, fault) in kept {
      warn(document.problem(.keptInitial(cause: fault.description), at: node))
    }
  }

  /// Any value that was written by its fields, built anew.
  package static func rebuild(_ layout: Layout, from json: String) throws -> Any {
    let document = try JSONDocument("{\"\(FormKey.fields)\":\(json)}", fileName: "")
    return try RecordedState(document, as: layout, vocabulary: Vocabulary()).build { _ in }
  }

  func build(warn: Warn) throws -> Any {
    var state: Any = ()
    try read(warn: warn) { recorded, _ in
      state = try layout.value(builtBy: { try recorded.buildWhole(layout, in: $0) })
    }
    return state
  }

  /// An object that was kept and one that was rebuilt may have been one in the app.
  private func confirmSharing(of state: Value, isAsIn recorded: ValueDecoder) throws {
    let wanted = root.references
    guard !wanted.isEmpty,
      try JSONTape.reading(RecordedForm(of: state).json.utf8, \.references) != wanted
    else { return }
    throw recorded.obstacle(.otherSharing, in: layout)
  }

  private func read(
    warn: Warn,
    _ body: (ValueDecoder, _ noteMissing: @escaping (JSONNode, String) -> Void) throws -> Void
  ) throws {
    let session = DecodingSession(vocabulary: vocabulary, root: root)
    session.builder.context = BuildContext(root: layout)
    var notes: [(fault: Fault, node: JSONNode)] = []
    do {
      try session.whileDecoding {
        try body(session.decoder(of: root, lenient: true)) { owner, name in
          let path = [session.pathText(to: owner), name].filter { !$0.isEmpty }.joined(
            separator: ".")
          notes.append((.defaultedField(path), owner))
        }
      }
    } catch let error where !(error is LogProblem) {
      let (node, fault) = session.diagnose(error)
      throw document.problem(fault, at: node)
    }
    session.root.forEachUnreadKey { notes.append((.unreadKey(session.pathText(to: $0)), $0)) }
    notes += session.builder.standIns.map { (.standIn(type: $0.type, cause: $0.cause), $0.node) }
    for note in notes { try warn(document.problem(note.fault, at: note.node)) }
  }
}

extension JSONNode {
  /// The ids that its `$ref`s name, in order.
  fileprivate var references: [String] {
    (0..<span).lazy.compactMap { (self + $0).soleKey }.filter { $0.spells(FormKey.reference) }.map(
      \.value.compact
    ).sorted()
  }
}
