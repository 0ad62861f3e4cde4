/// Finds what each step changed at or under one path, even where it replaced something above it.
package final class PathWatcher {
  private var path: BoundPath
  private let differ: Differ = Differ()
  private var steps: [PathStep] = []
  /// The snapshot that the ids in `path` point into.
  private var pinned: Snapshot?
  /// Whether the path was found in any state that a step changed.
  package private(set) var wasEverPresent: Bool = false
  /// The ids that took the place of indices, as text.
  package private(set) var followedIdentities: [String] = []

  package init(_ text: String, in log: Log) throws(ExpressionError) {
    let parsed = try StatePath(text)
    path = try ExpressionError.locating(in: text) { () throws(ExpressionError) in
      let path = try BoundPath(parsed, in: log)
      guard let last = path.components.last, last.name == "count",
        path.components.contains(where: \.isEvery),
        try BoundPath(parsed.droppingLast, in: log).layout?.unwrapped.isCountable == true
      else { return path }
      throw ExpressionError(
        "count cannot follow [*]; watch the collections themselves", at: last.offset)
    }
  }

  package var text: String { path.text }
  /// Where the changes' own memory is.
  package var arena: Arena { differ.arena }
  /// Whether only a state can confirm that the path is spelled right.
  package var isUnconfirmed: Bool { path.layout == nil && !wasEverPresent }

  fileprivate func isPresent(in snapshot: Snapshot) -> Bool {
    differ.reset()
    return (try? path.value(in: snapshot, using: arena)) != nil
  }

  /// From now on follows the elements that the path's indices name in `snapshot`, by their ids.
  package func pinElements(in snapshot: Snapshot) {
    pinned = snapshot
    var identities: [Value?] = []
    let arena = snapshot.arena
    _ = try? path.value(in: snapshot, using: arena) { step, value in
      if case .element = step {
        identities.append(value.identity(in: arena))
      } else {
        identities.append(nil)
      }
    }
    for case (let index, let identity?) in identities.enumerated() {
      var followed = path
      followed.components[index].selector = .identity(Operand(identity, in: arena))
      // Where ids repeat, the id would lead to another element.
      guard location(of: followed, in: snapshot) == location(of: path, in: snapshot) else {
        continue
      }
      path = followed
      followedIdentities.append(
        ByteBuffer.string { $0.append(identity, using: arena) })
    }
  }

  /// Valid until the next call, and while the step is.
  package func changes(in step: Step) -> Changes {
    differ.reset()
    if step.diff.changes.isEmpty { return differ.changes }
    // Under an existential, a field that the value lacks now may be there at another step.
    let old = try? path.value(in: step.diff.before, using: arena)
    let new = try? path.value(in: step.diff.after, using: arena)
    wasEverPresent = wasEverPresent || old != nil || new != nil
    if let old, let new, Comparison.areSame(old, new, in: arena) { return differ.changes }
    trace(path, in: new == nil ? step.diff.before : step.diff.after)
    differ.addChanges(from: old, to: new, at: steps)
    if let wildcard = path.components.firstIndex(where: \.isEvery) {
      differ.removeChanges { !matches($0.path[steps.count...], path.components[wildcard...]) }
    }
    return differ.changes
  }

  private func trace(_ path: BoundPath, in snapshot: Snapshot) {
    steps.removeAll(keepingCapacity: true)
    if let root = path.rootStep { steps.append(root) }
    _ = try? path.value(in: snapshot, using: arena) { step, _ in steps.append(step) }
  }

  private func location(of path: BoundPath, in snapshot: Snapshot) -> String {
    trace(path, in: snapshot)
    return ByteBuffer.string { output in
      steps.borrowing { output.append(path: $0, using: arena) }
    }
  }

  /// Whether one path is a prefix of the other.
  private func matches(
    _ steps: Slice<BorrowedArray<PathStep>>, _ pattern: ArraySlice<StatePath.Component>
  ) -> Bool {
    let shown = steps.filter { step in
      switch step {
      case .opened, .pairValue: false
      default: true
      }
    }
    return zip(shown, pattern).allSatisfy { step, component in
      switch (step, component.selector) {
      case (.field(let name), _): name.string == component.name
      case (.element(let position), .key(let key)): position.index == key.integer
      case (.key(let actual), .key(let key)), (.pair(let actual, _), .key(let key)):
        Operand(actual, in: arena).isEqual(to: key, in: arena) == true
      default: true
      }
    }
  }
}

extension Log {
  /// A watcher for blame. An index means the element that is there at the last step to have one.
  package func watcher(blaming path: String, in range: StepRange) throws -> PathWatcher {
    let watcher = try PathWatcher(path, in: self)
    guard try StatePath(path).hasIndex else { return watcher }
    var options = Fold.Options(.states)
    options.invariants = []
    options.comparesCheckpoints = false
    let fold = try fold(options)
    var range = range
    fold.stopsBefore = { range.side(ofStep: $0, at: $1) == .after }
    var latest: Snapshot?
    var isPresent = watcher.isPresent(in: fold.step.diff.after)
    // A bad record is reported by the pass that prints, after the steps before it.
    while (try? fold.advance()) == true {
      let wasPresent = isPresent
      isPresent = watcher.isPresent(in: fold.step.diff.after)
      if wasPresent, !isPresent { latest = fold.keepStep().diff.before }
    }
    guard let snapshot = isPresent ? try fold.snapshot() : latest else {
      throw RefoldError(.pathNeverPresent(path))
    }
    watcher.pinElements(in: snapshot)
    return watcher
  }
}
