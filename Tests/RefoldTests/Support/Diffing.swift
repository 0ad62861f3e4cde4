import RefoldEngine
import RefoldReflection

/// A value as it was at one moment.
final class Captured {
  let arena: Arena = Arena()
  let value: Value

  init<T>(_ subject: T, after previous: Captured? = nil) throws {
    let arena = arena
    value = try withUnsafePointer(to: subject) {
      try arena.capture(Value(layout: .of(T.self), in: Slot($0)), after: previous?.value)
    }
  }

  var json: String { JSONWriter.string { $0.write(value, using: arena) } }

  func changes(to new: Captured) -> [String] {
    withChanges(to: new) { changes, arena in
      changes.map { change in
        ByteBuffer.string { Pen(to: $0, style: Style()).write(change, using: arena) }
      }
    }
  }

  func patch(to new: Captured) -> String {
    withChanges(to: new) { changes, arena in
      JSONWriter.string { $0.write(patch: changes, using: arena) }
    }
  }

  private func withChanges<Result>(to new: Captured, _ body: (Changes, Arena) -> Result) -> Result {
    let differ = Differ()
    differ.addChanges(from: value, to: new.value)
    return withExtendedLifetime((self, new, differ)) { body(differ.changes, differ.arena) }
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
