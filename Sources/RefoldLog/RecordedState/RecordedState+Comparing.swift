extension RecordedState {
  package typealias Sides = (replayed: Value, recorded: Value)

  /// A live state and this one, as values that differ only where they have diverged; `nil` if they are plainly the same.
  ///
  /// - Parameters:
  ///   - live: Through the layout that diffs use.
  ///   - whole: The same with its ignored fields.
  package func sides(
    against live: Value, whole: Layout, in arena: Arena, numbering: Numbering, warn: Warn
  ) throws -> Sides? {
    guard !isByFields else { return try sides(ofFields: live, in: arena, warn: warn) }
    let states: (replayed: Any, recorded: Any)
    // Both pass through Codable, so that what it does not store is no difference.
    if let type = decodableType, let encoded = try RecordedState(encoding: live) {
      // Decoding runs the app's initializers, which may draw on a counter that the reducer uses too.
      if isSame(as: encoded, guidedBy: whole, in: arena) { return nil }
      let recorded = try decode(type, fillingFrom: live, fillsElements: true, warn: warn)
      states = (try encoded.decode(type, fillingFrom: nil) { _ in }, recorded)
    } else {
      states = (live.loaded, try build(warn: warn))
    }
    func captured(_ state: Any) throws -> Value {
      try arena.capture(arena.store(state, as: live.layout), numbering: numbering)
    }
    return (try captured(states.replayed), try captured(states.recorded))
  }

  /// The live state is recorded as the app's was, so nothing is rebuilt.
  private func sides(ofFields live: Value, in arena: Arena, warn: Warn) throws -> Sides? {
    let json = RecordedForm(of: Value(layout: layout, in: live.slot)).json
    if json.borrowingBytes(root.bytes.equals) { return nil }
    var options = live.layout.options ?? LayoutOptions()
    options.purpose = .recordingState
    options.leaveOut(document.maskedPaths.map(StatePath.init(generalized:)))
    let compared = Layout.of(layout.type, options)
    var aligner = FormAligner(renames: vocabulary.renames)
    let forms = aligner.align(
      recorded: JSONValue(root), replayed: try JSONValue(parsing: json), as: compared)
    for path in aligner.missingPaths { try warn(document.problem(.defaultedField(path))) }
    for path in aligner.unknownPaths { try warn(document.problem(.unreadKey(path))) }
    let reader = FormReader(into: arena)
    return (
      reader.value(of: forms.replayed, as: compared), reader.value(of: forms.recorded, as: compared)
    )
  }

  /// The layout says which arrays are sets, whose order differs from one process to the next.
  private func isSame(as other: RecordedState, guidedBy layout: Layout, in arena: Arena) -> Bool {
    let (own, theirs, reader) = (document.value, other.document.value, FormReader(into: arena))
    return own == theirs
      || Comparison.areSame(
        reader.value(of: own, as: layout), reader.value(of: theirs, as: layout), in: arena)
  }
}
