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
  ///   - warn: Is told of each field that is missing or unread, and of each stand-in for an error.
  package func lay(
    over target: Slot, _ layout: Layout, using vocabulary: Vocabulary,
    warn: (LogProblem) throws -> Void
  ) throws {
    let initial = try JSONDocument(
      Array(RecordedForm(of: Value(layout: layout, in: target)).json.utf8),
      fileName: "the initial state")
    try read(layout, using: vocabulary, warn: warn) { recorded, missing in
      let overlay = StateOverlay(noteMissing: missing)
      try overlay.lay(recorded, over: target, layout, initial: initial.value)
      try recorded.resolveWaitingReferences()
      guard recorded.isByFields, case let wanted = recorded.node.references, !wanted.isEmpty else {
        return
      }
      // An object that was kept and one that was rebuilt may have been one in the app.
      let result = try JSONDocument(
        RecordedForm(of: Value(layout: layout, in: target)).json, fileName: "")
      if result.root.references != wanted { throw recorded.obstacle(.otherSharing, in: layout) }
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
