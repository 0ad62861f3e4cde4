/// Finds what each step changed at or under one path, even where it replaced something above it.
package final class PathWatcher {
  private let whole: StatePath
  private let reader: PathReader
  /// The field that the path starts at, if no change under another can touch it.
  private let soleRoot: Name?
  private let differ: Differ = Differ()
  private var steps: [PathStep] = []
  /// Whether the path was found in any state that a step changed.
  private var wasEverPresent: Bool = false

  /// - Parameter text: The path as it was typed, for messages.
  package init(_ path: StatePath, typedAs text: String, in log: Log) throws(ExpressionError) {
    whole = path
    // A shared object's changes are listed under only one of the fields that reach it.
    let fields = log.stateLayout.mayHoldReference ? BorrowedArray() : log.stateLayout.fields
    soleRoot = fields.first { $0.name.string == path.components.first?.name }?.name
    reader = try ExpressionError.locating(in: text) { () throws(ExpressionError) in
      let reader = try PathReader(path, in: log)
      guard path.components.last?.name == "count", path.components.contains(.every),
        try PathReader(StatePath(path.components.dropLast()), in: log).layout?.unwrapped.isCountable
          == true
      else { return reader }
      throw ExpressionError(
        "count cannot follow [*]; watch the collections themselves", at: path.offsets.last ?? 0)
    }
  }

  package convenience init(_ text: String, in log: Log) throws(ExpressionError) {
    try self.init(StatePath(parsing: text), typedAs: text, in: log)
  }

  /// Where the changes' own memory is.
  package var arena: Arena { differ.arena }

  /// Call this after the last step: only a state can confirm a path that the types do not.
  package func confirmSpelling() throws {
    if reader.layout == nil, !wasEverPresent { throw RefoldError(.pathNeverPresent("\(whole)")) }
  }

  func isPresent(in snapshot: Snapshot) -> Bool {
    differ.reset()
    return (try? reader.value(in: snapshot, using: arena)) != nil
  }

  /// The path with each index replaced by the id of the element that it names in `snapshot`.
  package func pinningElements(in snapshot: Snapshot) -> StatePath {
    var identities: [Literal?] = []
    var container = reader.root(in: snapshot)?.resolved(in: arena)
    _ = try? reader.value(in: snapshot, using: arena) { step, value in
      identities.append(
        step.index.flatMap { container?.identity(ofElement: $0, in: arena) }.map {
          Literal($0, using: arena)
        })
      container = value.resolved(in: arena)
    }
    var pinned = reader
    for case (let index, let identity?) in identities.enumerated() {
      var candidate = pinned
      candidate.path.components[index] = .identity(identity)
      // Where ids repeat, the id would lead to another element.
      if location(of: candidate, in: snapshot) == location(of: reader, in: snapshot) {
        pinned = candidate
      }
    }
    return StatePath(
      whole.components.dropLast(pinned.path.components.count) + pinned.path.components)
  }

  /// Valid until the next call, and while the step is.
  package func changes(in step: Step) -> Changes {
    differ.reset()
    if step.diff.changes.isEmpty || step.kind == .divergence { return differ.changes }
    if let soleRoot,
      !step.diff.changes.contains(where: { $0.path.isEmpty || $0.rootName == soleRoot })
    {
      return differ.changes
    }
    // Under an existential, a field that the value lacks now may be there at another step.
    let old = try? reader.value(in: step.diff.before, using: arena)
    let new = try? reader.value(in: step.diff.after, using: arena)
    wasEverPresent = wasEverPresent || old != nil || new != nil
    if let old, let new, !new.holdsReference, Comparison.areSame(old, new, in: arena) {
      return differ.changes
    }
    trace(reader, in: new == nil ? step.diff.before : step.diff.after)
    differ.addShownChanges(from: old, to: new, at: steps)
    if let wildcard = reader.path.components.firstIndex(of: .every) {
      let pattern = reader.path.components[wildcard...]
      differ.removeChanges { !overlaps($0.path.part(steps.count...), pattern) }
    }
    return differ.changes
  }

  private func trace(_ reader: PathReader, in snapshot: Snapshot) {
    steps.removeAll(keepingCapacity: true)
    if let root = reader.rootStep { steps.append(root) }
    _ = try? reader.value(in: snapshot, using: arena) { step, _ in steps.append(step) }
  }

  private func location(of reader: PathReader, in snapshot: Snapshot) -> String {
    trace(reader, in: snapshot)
    return ByteBuffer.string { output in steps.borrowing { output.append(path: $0, using: arena) } }
  }

  /// Whether one path is a prefix of the other.
  private func overlaps(
    _ steps: BorrowedArray<PathStep>, _ pattern: ArraySlice<StatePath.Component>
  ) -> Bool {
    let shown = steps.filter { step in
      switch step {
      case .opened, .pairValue: false
      default: true
      }
    }
    return zip(shown, pattern).allSatisfy { step, component in
      switch (step, component) {
      case (.field(let name), _): name.string == component.name
      case (.element, .key), (.pairByPosition, .key): step.index == component.index
      case (.key(let actual), .key(let key)), (.pair(let actual, _), .key(let key)):
        key.matches(actual, using: arena)
      default: true
      }
    }
  }
}
