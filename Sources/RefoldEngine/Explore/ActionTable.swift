/// A place in an `ActionTable`.
typealias ActionID = Int32

/// The distinct actions of a search, each kept once and known by a number.
final class ActionTable {
  struct Entry {
    let slot: Slot
    let fingerprint: Fingerprint
    /// Its place in `names`.
    let name: Int
    var origin: ActionOrigin
    /// Whether a reducer could change it, so that it must be built anew each time.
    let sharesObject: Bool
    /// For one step of a log.
    var stamp: Stamp?
    var isInJournal: Bool = false
  }

  let layout: Layout
  private(set) var names: [Name] = []
  /// Those that were offered and cannot be written to a log.
  private(set) var unrecordableNames: Set<Name> = []
  @exclusivity(unchecked) private var entries: PlainList<Entry> = PlainList()
  private let shownLayout: Layout
  private let storage: Arena = Arena()
  private let scratch: Arena = Arena()
  private let numbering: Numbering = Numbering()
  @exclusivity(unchecked) private var known: FingerprintTable<Int32> = FingerprintTable()
  private var namer: ActionNamer = ActionNamer()

  init(for feature: AnyFeature) {
    layout = .of(feature.actionType, for: .recordingAction)
    shownLayout = .of(feature.actionType)
  }

  var count: Int { entries.count }

  subscript(id: ActionID) -> Entry { entries[Int(id)] }

  func markInJournal(_ id: ActionID) {
    entries[Int(id)].isInJournal = true
  }

  /// `nil` for an action that no log could hold.
  func id(of action: Slot, from origin: ActionOrigin) -> ActionID? {
    scratch.reset()
    let value = Value(layout: layout, in: action)
    var fingerprint = Fingerprint()
    guard (try? fingerprint.add(value, using: scratch, numbering: numbering)) != nil else {
      return nil
    }
    if let id = known[fingerprint] {
      if origin < entries[Int(id)].origin { entries[Int(id)].origin = origin }
      return id
    }
    guard
      let shown = try? scratch.capture(Value(layout: shownLayout, in: action), numbering: numbering)
    else { return nil }
    let named = namer.name(shown, in: scratch)
    let form = layout.mayNeedContext ? RecordedForm(of: value) : nil
    guard form?.obstacles.isEmpty != false else {
      unrecordableNames.insert(named.name)
      return nil
    }
    let id = ActionID(entries.count)
    entries.append(
      Entry(
        slot: storage.copy(value).slot, fingerprint: fingerprint, name: place(of: named.name),
        origin: named.payload == nil ? min(origin, .derived) : origin,
        sharesObject: form?.sharesObject == true))
    known.insert(fingerprint, as: id)
    return id
  }

  /// `nil` also for JSON that is no action.
  func id(ofJSON json: String, from origin: ActionOrigin) -> ActionID? {
    let arena = Arena()
    return build(json, in: arena).flatMap { value in
      withExtendedLifetime(arena) { id(of: value.slot, from: origin) }
    }
  }

  /// The same action as one step of a log, with that step's time and seed.
  func pinning(_ id: ActionID, to stamp: Stamp) -> ActionID {
    var entry = self[id]
    (entry.stamp, entry.isInJournal) = (stamp, false)
    entries.append(entry)
    return ActionID(entries.count - 1)
  }

  func json(of id: ActionID) -> String {
    RecordedForm(of: Value(layout: layout, in: self[id].slot)).json
  }

  /// An action that shares nothing with the table's own, valid while `arena` is.
  func freshCopy(of id: ActionID, in arena: Arena) -> Slot {
    build(json(of: id), in: arena)?.slot ?? self[id].slot
  }

  func place(of name: Name) -> Int {
    if let place = names.firstIndex(of: name) { return place }
    names.append(name)
    return names.count - 1
  }

  private func build(_ json: String, in arena: Arena) -> Value? {
    (try? RecordedState.rebuild(layout, from: json)).map { arena.store($0, as: layout) }
  }
}
