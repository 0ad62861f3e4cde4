/// States that are read by their fields, with no conformance.
extension JSONDocument {
  /// The state under `$fields`; `nil` for one that has no such mark, and so is `Codable` JSON.
  package var fields: JSONNode? { root.soleKey.flatMap { $0.spells("$fields") ? $0.value : nil } }

  /// Makes the state in `target` the one that this document holds.
  ///
  /// - Parameters:
  ///   - target: The initial state.
  ///   - layout: Its layout for recording.
  ///   - vocabulary: The feature's renames.
  ///   - keepsWhatFails: Whether a part that cannot be rebuilt is only warned of, and left as it is.
  ///   - warn: Is told of each field that is missing or unread, and of each stand-in for an error.
  package func lay(
    over target: Slot, _ layout: Layout, using vocabulary: Vocabulary, keepsWhatFails: Bool = false,
    warn: (LogProblem) throws -> Void
  ) throws {
    let initial = try JSONDocument(
      Array(RecordedForm(of: Value(layout: layout, in: target)).json.utf8),
      fileName: "the initial state")
    var kept: [(node: JSONNode, fault: Fault)] = []
    try read(layout, using: vocabulary, warn: warn) { recorded, missing in
      let noteKept = { (error: any Error) in
        kept.append(recorded.withSession { $0.diagnose(error) })
      }
      do {
        let overlay = StateOverlay(noteMissing: missing, noteKept: keepsWhatFails ? noteKept : nil)
        try overlay.lay(recorded, over: target, layout, initial: initial.value)
        try recorded.resolveWaitingReferences()
        if recorded.isByFields, kept.isEmpty {
          try Self.confirmSharing(of: target, layout, isAsIn: recorded)
        }
      } catch  where keepsWhatFails {
        recorded.node.markRead()
        noteKept(error)
      }
    }
    for (node, fault) in kept {
      try warn(problem(.keptInitial(cause: fault.description), at: node))
    }
  }

  /// An object that was kept and one that was rebuilt may have been one in the app.
  private static func confirmSharing(
    of state: Slot, _ layout: Layout, isAsIn recorded: ValueDecoder
  ) throws {
    let wanted = recorded.node.references
    guard !wanted.isEmpty else { return }
    let result = try JSONDocument(
      RecordedForm(of: Value(layout: layout, in: state)).json, fileName: "")
    if withExtendedLifetime(result, { result.root.references }) != wanted {
      throw recorded.obstacle(.otherSharing, in: layout)
    }
  }

  /// The whole state, built anew.
  package func build(_ layout: Layout, using vocabulary: Vocabulary, warn: (LogProblem) -> Void)
    throws -> Any
  {
    var state: Any = ()
    try read(layout, using: vocabulary, warn: warn) { recorded, _ in
      state = try layout.value(builtBy: { try recorded.buildWhole(layout, in: $0) })
    }
    return state
  }

  private func read(
    _ layout: Layout, using vocabulary: Vocabulary, warn: (LogProblem) throws -> Void,
    _ body: (ValueDecoder, _ noteMissing: @escaping (JSONNode, String) -> Void) throws -> Void
  ) throws {
    var vocabulary = vocabulary
    vocabulary.isByFields = fields != nil
    let session = DecodingSession(vocabulary: vocabulary, root: fields ?? root)
    session.builder.context = BuildContext(root: layout)
    var notes: [(fault: Fault, node: JSONNode)] = []
    do {
      try body(session.decoder(of: session.root, lenient: true)) { owner, name in
        let path = [session.pathText(to: owner), name].filter { !$0.isEmpty }.joined(separator: ".")
        notes.append((.defaultedField(path), owner))
      }
    } catch let error where !(error is LogProblem) {
      let (node, fault) = session.diagnose(error)
      throw problem(fault, at: node)
    }
    session.root.forEachUnreadKey { notes.append((.unreadKey(session.pathText(to: $0)), $0)) }
    notes += session.builder.standIns.map { (.standIn(type: $0.type, cause: $0.cause), $0.node) }
    for note in notes { try warn(problem(note.fault, at: note.node)) }
  }
}

extension JSONNode {
  /// The ids that its `$ref`s name, in order.
  fileprivate var references: [String] {
    (0..<span).lazy.compactMap { (self + $0).soleKey }.filter { $0.spells("$ref") }.map(
      \.value.compact
    ).sorted()
  }
}
