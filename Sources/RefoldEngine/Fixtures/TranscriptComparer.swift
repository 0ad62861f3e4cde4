/// Compares what two transcripts describe, not how they put it.
struct TranscriptComparer {
  private(set) var mismatch: Mismatch = Mismatch()
  /// Whether the new one says something that the old does not, though they do not differ.
  private(set) var addsDetail: Bool = false
  /// The types of record that only the new one skips.
  private(set) var newlySkipped: [Mismatch.Difference] = []
  private var subjects: Set<Mismatch.Difference.Subject> = []
  private let feature: AnyFeature
  private let layout: Layout?

  /// - Parameter expected: `nil` to list the failures in a transcript that has no expectation.
  init(expected: [UInt8]?, actual: String, fileName: String, feature: AnyFeature) throws {
    self.feature = feature
    self.layout = try? feature.stateLayout()
    try compare(expected, Array(actual.utf8), fileName: fileName)
  }

  private mutating func compare(_ expected: [UInt8]?, _ actual: [UInt8], fileName: String)
    throws(LogProblem)
  {
    var old = try expected.map { bytes throws(LogProblem) in
      try TranscriptReader(bytes, fileName: fileName)
    }
    var new = try TranscriptReader(actual, fileName: fileName)
    newlySkipped = new.skippedTypes.subtracting(old?.skippedTypes ?? []).sorted().map {
      Mismatch.Difference(.newlySkipped($0), step: 0, action: nil, line: 1)
    }
    while true {
      let (hasOld, hasNew) = (try old?.advance() ?? false, try new.advance())
      guard hasOld || hasNew else { break }
      if hasNew { compareStep(hasOld ? old : nil, new, line: old?.line ?? 1) }
    }
    guard let old, old.number != new.number else { return }
    var difference = Mismatch.Difference(
      .stepCount, step: min(old.number, new.number) + 1, action: nil, line: old.line)
    difference.expected = String(old.number)
    difference.actual = String(new.number)
    mismatch.differences.append(difference)
  }

  private mutating func compareStep(_ old: TranscriptReader?, _ new: TranscriptReader, line: Int) {
    func difference(_ subject: Mismatch.Difference.Subject) -> Mismatch.Difference {
      Mismatch.Difference(subject, step: new.number, action: new.action, line: line)
    }
    let isSameHalt = new.halt.flatMap { old?.halt?.mayBeSame(as: $0) } == true
    let (oldHalt, newHalt) =
      isSameHalt
      ? ([], []) : ([old?.halt?.words].compactMap { $0 }, [new.halt?.words].compactMap { $0 })
    addsDetail = addsDetail || (isSameHalt && old?.halt?.culprit == nil)
    for name in newHalt + new.failures.subtracting(old?.failures ?? []).sorted() {
      note(difference(.newFailure(name)))
    }
    guard let old else { return }
    for name in oldHalt + old.failures.subtracting(new.failures).sorted() {
      note(difference(.vanishedFailure(name)))
    }
    // An older version's name for a nested action stops short of its leaf, and that for a type lacks any outer type.
    let isShortName =
      old.isOlderFormat
      && old.action.map {
        new.action?.isAction(under: $0) == true || new.action?.hasSuffix("." + $0) == true
      } == true
    if old.action != new.action, !isShortName {
      var changed = difference(.action)
      changed.expected = old.action
      changed.actual = new.action
      note(changed)
    }
    // A step that halted has no whole state, and like patches can only shrink what differs.
    guard old.halt == nil, new.halt == nil, !Self.haveLikePatches(old.record, new.record) else {
      return
    }
    let diff = StateDiff(from: snapshot(of: old), to: snapshot(of: new))
    for change in diff.changes {
      note(change, using: diff.arena, as: difference)
      if old.isOlderFormat, mayBeOfForm(change, using: diff.arena) {
        mismatch.mayBeOlderForm = true
      }
    }
  }

  /// Whether a difference could come of how an older version wrote the same value.
  private func mayBeOfForm(_ change: Change, using arena: Arena) -> Bool {
    let path = change.statePath(using: arena).droppingFirst().generalized
    let property = feature.properties.first { $0.name.string == path.components.first?.name }
    let isOfState = change.rootName?.string == "state"
    guard let root = isOfState ? layout : property?.getter.layout else { return false }
    let own = isOfState ? path : path.droppingFirst()
    let isPlain = (0...own.components.count).allSatisfy { length in
      let known = try? StatePath(Array(own.components.prefix(length))).layout(in: root)
      return known?.unwrapped.hasPlainForm ?? true
    }
    switch change.operation {
    case .replace(let old, let new): return !isPlain || old.layout != new.layout
    case .remove(let old): return !isPlain || old.contains(in: arena) { $0.layout.isImprovised }
    case .add, .move: return !isPlain
    }
  }

  private static func haveLikePatches(_ old: JSONValue, _ new: JSONValue) -> Bool {
    ["state", "changes", "properties"].allSatisfy {
      (old[$0]?.description ?? "").utf8.elementsEqual((new[$0]?.description ?? "").utf8)
    }
  }

  /// The properties are one more record, so that one that has come or gone shows as a field does.
  private func snapshot(of reader: TranscriptReader) -> Snapshot {
    var snapshot = Snapshot()
    snapshot.refill { arena in
      let forms = FormReader(into: arena, hasJulianDates: reader.isOlderFormat)
      let properties = reader.properties.sorted { $0.key < $1.key }.map { name, form in
        (
          Name(name),
          forms.value(
            of: form, as: feature.properties.first { $0.name.string == name }?.getter.layout)
        )
      }
      return forms.record(of: [
        (Name("state"), forms.value(of: reader.state, as: layout)),
        (Name("properties"), forms.record(of: properties)),
      ])
    }
    return snapshot
  }

  private mutating func note(
    _ change: Change, using arena: Arena,
    as make: (Mismatch.Difference.Subject) -> Mismatch.Difference
  ) {
    let path = change.statePath(using: arena).droppingFirst()
    let isMember = if case .member = change.path.last { true } else { false }
    let subject: Mismatch.Difference.Subject =
      switch change.operation {
      case _ where isMember: .differs(path.generalized)
      case .add: .added(path.generalized)
      case .remove: .removed(path.generalized)
      case .replace, .move: .differs(path.generalized)
      }
    guard !subjects.contains(subject) else { return }
    var difference = make(subject)
    difference.path = path
    switch change.operation {
    case .add(let value) where isMember, .remove(let value) where isMember:
      let member = Pen.string { $0.write(value, using: arena) }
      let (with, without) = ("a set with " + member, "a set without " + member)
      (difference.expected, difference.actual) =
        if case .add = change.operation { (without, with) } else { (with, without) }
    case .add(let value): difference.actual = Pen.string { $0.write(value, using: arena) }
    case .remove(let value): difference.expected = Pen.string { $0.write(value, using: arena) }
    case .move(let origin, _):
      difference.expected = "it at [\(origin.index)]"
      difference.actual = "it here"
    case .replace(let old, let new):
      let sides = Pen(to: ByteBuffer(), style: Style()).contrasted(old, new, using: arena)
      difference.expected = sides.old
      difference.actual = sides.new
    }
    note(difference)
  }

  private mutating func note(_ difference: Mismatch.Difference) {
    if subjects.insert(difference.subject).inserted { mismatch.differences.append(difference) }
  }
}
