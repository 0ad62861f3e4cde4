/// States as JSON: files given by name, headers and checkpoints.
extension AnyFeature {
  var recordedStateLayout: Layout { .of(stateType, for: .recordingState) }

  /// The type by which a document is decoded; `nil` where it is read by its fields.
  func decodableType(for document: JSONDocument) -> (any Decodable.Type)? {
    document.fields == nil ? stateType as? any Decodable.Type : nil
  }

  /// Reads a state file. A key that is missing or never read is an error.
  func state(inFile document: JSONDocument, layout: Layout) throws -> LiveState {
    if let type = decodableType(for: document) {
      return LiveState(
        of: self, layout: layout, initial: try document.decode(type, using: format.vocabulary))
    }
    return try LiveState(of: self, layout: layout) { initial in
      try document.lay(over: initial, recordedStateLayout, using: format.vocabulary) { problem in
        guard case .standIn = problem.fault else { throw problem }
      }
    }
  }

  /// Reads a state that an older app may have written. The initial state supplies any missing field.
  func state(
    startingLog document: JSONDocument, using vocabulary: Vocabulary, isAutomatic: Bool,
    layout: Layout,
    warn: (LogProblem) -> Void
  ) throws
    -> LiveState
  {
    guard let type = decodableType(for: document) else {
      return try LiveState(of: self, layout: layout) {
        try document.lay(
          over: $0, recordedStateLayout, using: vocabulary, keepsWhatFails: isAutomatic,
          warn: warn)
      }
    }
    let own = LiveState(of: self, layout: layout)
    let state = try document.decode(
      type, using: vocabulary, fallback: { (try? encoded(own.state.loaded))?.value },
      warn: warn)
    return LiveState(of: self, layout: layout, initial: state)
  }

  /// The state's own `Codable` JSON where that loses nothing, and otherwise its fields.
  func stateFile(of state: Slot) -> String {
    let value = Value(layout: recordedStateLayout, in: state)
    let form = RecordedForm(of: value)
    guard let type = stateType as? any Decodable.Type, let document = try? encoded(value.loaded),
      document.fields == nil, let decoded = try? document.decode(type, using: format.vocabulary)
    else { return form.markedJSON }
    let arena = Arena()
    let copy = RecordedForm(of: arena.store(decoded, as: recordedStateLayout))
    return withExtendedLifetime(arena) {
      copy.json == form.json ? document.compact : form.markedJSON
    }
  }

  /// The state's own Codable JSON; `nil` if it has none.
  func encoded(_ state: Any) throws -> JSONDocument? {
    guard let state = state as? any Encodable else { return nil }
    do {
      return try JSONDocument(Array(LogFormat.makeEncoder().encode(state)), fileName: name)
    } catch {
      throw RefoldError(.unencodableState((error as? LogProblem)?.cause ?? "\(error)"))
    }
  }
}

extension AnyFeature {
  /// Checks the ignored paths that lead into a wrapper, of which only a state can tell the type.
  func confirmIgnoredPaths(in live: LiveState) throws {
    let arena = Arena()
    guard !ignoredPaths.isEmpty, live.wholeState.layout.mayHoldReference,
      let state = try? arena.captured(live.wholeState, numbering: Numbering())
    else { return }
    try checkedIgnoredPaths { path throws(ExpressionError) in
      try path.confirm(in: state, using: arena)
    }
  }
}
