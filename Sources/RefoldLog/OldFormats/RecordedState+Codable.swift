/// States in their own `Codable` JSON, as all are in format 1.
extension RecordedState {
  /// `nil` where the state is read by its layout.
  var decodableType: (any Decodable.Type)? { isByFields ? nil : layout.type as? any Decodable.Type }

  /// A state's own `Codable` JSON, to be read back; `nil` if it has none.
  init?(encoding state: Value) throws {
    guard let encodable = state.loaded as? any Encodable else { return nil }
    do {
      let json = try Stack.callingApp { try LogFormat.makeEncoder().encode(encodable) }
      self.init(
        try JSONDocument(Array(json), fileName: ""), of: state.layout.type, vocabulary: Vocabulary()
      )
    } catch {
      throw EncodingFailure(
        description: "the state cannot be encoded: \((error as? LogProblem)?.cause ?? "\(error)")")
    }
  }

  /// The text of a state file: the state's own `Codable` JSON where that loses nothing, and otherwise its fields.
  package static func file(of live: Value) -> String {
    let layout = Layout.of(live.layout.type, for: .recordingState)
    let form = RecordedForm(of: Value(layout: layout, in: live.slot))
    guard let encoded = try? RecordedState(encoding: live), let type = encoded.decodableType,
      let decoded = try? encoded.decode(type, fillingFrom: nil, warn: { throw $0 })
    else { return form.markedJSON }
    let copy = withExtendedLifetime(Arena()) {
      RecordedForm(of: $0.store(decoded, as: layout)).json
    }
    return copy == form.json ? encoded.document.compact : form.markedJSON
  }

  /// - Parameters:
  ///   - base: Supplies any required field that is missing.
  ///   - fillsElements: Whether it is the same state, so that its elements stand for this one's.
  func decode<State: Decodable>(
    _ type: State.Type, fillingFrom base: Value?, fillsElements: Bool = false, warn: Warn
  ) throws -> State {
    var filled = document
    while true {
      let session = DecodingSession(vocabulary: vocabulary, root: filled.root)
      defer { withExtendedLifetime((session, filled)) {} }
      // A patched copy has no place in the file, so its problems are laid at the state's start.
      func problem(_ fault: Fault, at node: JSONNode) -> LogProblem {
        document.problem(fault, at: filled === document ? node : root)
      }
      do {
        let state = try session.whileDecoding {
          try Stack.callingApp { try session.decoder(of: session.root, lenient: true).decode(type) }
        }
        try session.root.forEachUnreadKey {
          try warn(problem(.unreadKey(session.pathText(to: $0)), at: $0))
        }
        return state
      } catch let error where !(error is LogProblem) {
        let (node, fault) = session.diagnose(error)
        guard case DecodingError.keyNotFound(let key, let context) = error,
          case let path = context.codingPath + [key],
          let source = try? base.flatMap(RecordedState.init(encoding:))?.document.value,
          let patched = filled.value.filling(path[...], from: source, inElements: fillsElements)
        else { throw problem(fault, at: node) }
        let names = path.map { $0.intValue != nil ? "[*]" : "." + $0.stringValue }
        try warn(problem(.defaultedField(String(names.joined().trimmingPrefix("."))), at: node))
        filled = try JSONDocument(patched.description, fileName: "")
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

package struct EncodingFailure: Error, CustomStringConvertible {
  package let description: String
}
