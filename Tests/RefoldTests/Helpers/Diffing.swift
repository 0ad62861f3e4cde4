import RefoldEngine
import RefoldReflection

/// A value as it was at one moment.
final class Captured {
  private var snapshot: Snapshot = Snapshot()
  private let numbering: Numbering

  init<T>(_ subject: T, after previous: Captured? = nil) throws {
    let numbering = previous?.numbering ?? Numbering()
    self.numbering = numbering
    try withUnsafePointer(to: subject) { address in
      let live = Value(layout: .of(T.self), in: Slot(address))
      try snapshot.refill {
        try $0.capture(live, after: previous?.snapshot.state, numbering: numbering)
      }
    }
  }

  var json: String { JSONWriter.string { $0.write(snapshot.state, using: snapshot.arena) } }
  var text: String { Pen.string { $0.write(snapshot.state, using: snapshot.arena) } }

  var blindSpots: [String] {
    var spots = BlindSpots()
    spots.add(in: snapshot.state, at: StatePath(), using: snapshot.arena)
    return spots.paths.map(\.description)
  }

  func changes(to new: Captured) -> [String] {
    let diff = StateDiff(from: snapshot, to: new.snapshot)
    return diff.changes.map { change in Pen.string { $0.write(change, using: diff.arena) } }
  }

  /// The changes as `diff` prints them.
  func list(to new: Captured) -> String {
    Pen.string { $0.writeList(of: StateDiff(from: snapshot, to: new.snapshot)) }
  }

  func patch(to new: Captured) -> String {
    let diff = StateDiff(from: snapshot, to: new.snapshot)
    return JSONWriter.string { $0.write(patch: diff.patch, using: diff.arena) }
  }
}

func changes<T>(from old: T, to new: T) throws -> [String] {
  let before = try Captured(old)
  return try before.changes(to: Captured(new, after: before))
}

/// The changes that `mutate` makes to the objects in `subject`.
func changes<T>(in subject: T, by mutate: () -> Void) throws -> [String] {
  let before = try Captured(subject)
  mutate()
  return try before.changes(to: Captured(subject, after: before))
}

func parsed(_ json: String) throws -> JSONValue {
  try JSONDocument(Array(json.utf8), fileName: "json").value
}

/// The changes that `edit` makes to a copy of `value`.
func changes<T>(to value: T, by edit: (inout T) -> Void) throws -> [String] {
  let before = try Captured(value)
  var edited = value
  edit(&edited)
  return try before.changes(to: Captured(edited, after: before))
}

extension JSONValue {
  static func object(_ members: [String: JSONValue]) -> JSONValue {
    .object(JSONMembers(members.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }))
  }
}
