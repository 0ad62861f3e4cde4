/// States as JSON: files given by name, headers and checkpoints.
extension AnyFeature {
  package var canDecodeState: Bool { stateType is any Decodable.Type }

  /// Reads a state file. A key that the state never reads is an error.
  func state(inFile document: JSONDocument) throws -> Any {
    try document.decode(decodableType(for: document), using: format.vocabulary)
  }

  /// Reads a state that an older app may have written; `fallback` supplies any missing field.
  func state(
    inLog document: JSONDocument, fallback: @escaping () -> Any, isCheckpoint: Bool = false,
    warn: (LogProblem) -> Void
  ) throws -> Any {
    try document.decode(
      decodableType(for: document), using: format.vocabulary,
      fallback: { (try? encoded(fallback()))?.value }, fillsElements: isCheckpoint, warn: warn)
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

  private func decodableType(for document: JSONDocument) throws -> any Decodable.Type {
    guard let type = stateType as? any Decodable.Type else {
      throw document.problem(.stateNotCodable(type: "\(stateType)"))
    }
    return type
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
