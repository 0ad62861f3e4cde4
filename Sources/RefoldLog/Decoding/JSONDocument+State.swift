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
  /// - Parameters:
  ///   - type: The state's type.
  ///   - vocabulary: The feature's renames.
  ///   - fallback: An encoded state that supplies any required field that is missing.
  ///   - fillsElements: Whether it is the same state, so that its elements stand for this one's.
  ///   - warn: Is told of each field that was missing or unread.
  package func decode<State: Decodable>(
    _ type: State.Type, using vocabulary: Vocabulary, fallback: (() -> JSONValue?)?,
    fillsElements: Bool = false,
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
          case let path = context.codingPath + [key],
          let patched = document.value.filling(
            path[...], from: fallback?(), inElements: fillsElements)
        else { throw problem(fault, at: node) }
        let names = path.map {
          $0.intValue != nil ? "[*]" : "." + $0.stringValue
        }
        warn(problem(.defaultedField(String(names.joined().trimmingPrefix("."))), at: node))
        document = try JSONDocument(patched.text, fileName: "")
      }
    }
  }
}

extension JSONValue {
  /// This value with the member at `path`, which it lacks, taken from `source`.
  ///
  /// Every element of an array on the way is filled at once.
  fileprivate func filling(
    _ path: ArraySlice<any CodingKey>, from source: JSONValue?, inElements: Bool
  )
    -> JSONValue?
  {
    guard let key = path.first?.stringValue else { return nil }
    func fill(_ part: JSONValue, from source: JSONValue?) -> JSONValue? {
      part.filling(path.dropFirst(), from: source, inElements: inElements)
    }
    if inElements, let elements, let supplied = source?.elements, let last = supplied.last {
      let filled = elements.indices.map {
        fill(elements[$0], from: $0 < supplied.count ? supplied[$0] : last)
      }
      return filled.allSatisfy { $0 == nil } ? nil : .array(zip(filled, elements).map { $0 ?? $1 })
    }
    guard var members else { return nil }
    if let present = members[key] {
      // A dictionary's entry that the source lacks has the shape of any other.
      let sibling = inElements ? source?.members?.min { $0.key < $1.key }?.value : nil
      guard let filled = fill(present, from: source?[key] ?? sibling) else { return nil }
      members[key] = filled
    } else {
      guard path.count == 1, let supplied = source?[key] else { return nil }
      members[key] = supplied
    }
    return .object(members)
  }
}
