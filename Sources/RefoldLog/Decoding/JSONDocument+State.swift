extension JSONDocument {
  /// Decodes a state file that was given by name. A key that is never read is an error.
  package func decode<State: Decodable>(_ type: State.Type, using vocabulary: Vocabulary) throws
    -> State
  {
    var unread: [LogProblem] = []
    let state = try decode(type, using: vocabulary, fallback: nil) { unread.append($0) }
    if let first = unread.first { throw first }
    return state
  }

  /// Decodes a state that an older app may have written.
  ///
  /// - Parameter fallback: An encoded state that supplies any required field that is missing.
  package func decode<State: Decodable>(
    _ type: State.Type, using vocabulary: Vocabulary, fallback: (() -> JSONValue?)?,
    warn: (LogProblem) -> Void
  ) throws -> State {
    var document = self
    while true {
      let session = DecodingSession(vocabulary: vocabulary, root: document.root)
      defer { withExtendedLifetime((session, document)) {} }
      // A patched copy has no place in the file, so its problems are laid at the state's start.
      func problem(_ fault: Fault, at node: JSONNode) -> LogProblem {
        self.problem(fault, at: document === self ? node : root)
      }
      do {
        let state = try session.decoder(of: session.root, lenient: true).decode(type)
        session.root.forEachUnreadKey {
          warn(problem(.unreadKey(session.pathText(to: $0)), at: $0))
        }
        return state
      } catch {
        let (node, fault) = session.diagnose(error)
        guard case DecodingError.keyNotFound(let key, let context) = error,
          case let path = (context.codingPath + [key]).map(\.stringValue),
          let patched = document.value.filling(path[...], from: fallback?())
        else { throw problem(fault, at: node) }
        warn(problem(.defaultedField(path.joined(separator: ".")), at: node))
        document = try JSONDocument(patched.text, fileName: "")
      }
    }
  }
}

extension JSONValue {
  /// This value with the member at `path`, which it lacks, taken from `source`.
  fileprivate func filling(_ path: ArraySlice<String>, from source: JSONValue?) -> JSONValue? {
    guard var members, let key = path.first, let supplied = source?[key] else { return nil }
    if let present = members[key] {
      guard let filled = present.filling(path.dropFirst(), from: supplied) else { return nil }
      members[key] = filled
    } else {
      members[key] = supplied
    }
    return .object(members)
  }
}
