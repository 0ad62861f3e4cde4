import RefoldReflection

/// Spells a session's actions, states and changes, with whatever about them its file has not said yet.
final class RecordSpeller {
  /// What a header says the state, the action and the properties are.
  struct Roots {
    let state: Layout
    let action: Layout?
    var properties: [(name: Name, layout: Layout)] = []
  }

  var roots: Roots
  private let types: TypeDescriber = TypeDescriber()
  private let differ: Differ = Differ(replacesUnlike: true)
  private let text: ByteBuffer = ByteBuffer()
  /// All that the session's states have had.
  private var maskedPaths: [String] = []
  private var obstacles: [Obstacle] = []
  /// Roughly how many bytes the latest state's JSON takes.
  private var stateSize: Int = 0

  init(roots: Roots) {
    self.roots = roots
  }

  /// Call this after spelling the header's state.
  var typesForHeader: (all: String, roots: String) {
    let numbers = types.roots(
      state: roots.state, action: roots.action, properties: roots.properties)
    return (types.takeAllTypes(), numbers)
  }

  func action(_ action: MaskedValue) -> WrittenValue {
    var written = WrittenValue(json: json { write(action, declaredAs: roots.action, with: $0) })
    (written.maskedPaths, written.obstacles) = (action.maskedPaths, action.form.obstacles)
    (written.exceptions, written.types) = (types.takeExceptions(), types.takeNewTypes())
    return written
  }

  /// - Parameter isForHeader: If so, its types are left for `typesForHeader`.
  func state(_ observed: ObservedState, isForHeader: Bool) -> WrittenValue {
    var written = WrittenValue(
      json: json { json in
        json.object { write(observed.state, declaredAs: roots.state, with: json[FormKey.fields]) }
      })
    if !observed.properties.isEmpty {
      written.properties = json { json in
        json.object {
          for (property, root) in zip(observed.properties, roots.properties) {
            write(property.value, declaredAs: root.layout, with: json[property.name])
          }
        }
      }
    }
    stateSize = written.json.utf8.count
    noteWhatIsHidden(in: observed, on: &written)
    (written.maskedPaths, written.obstacles) = (maskedPaths, obstacles)
    (written.exceptions, written.types) = (
      types.takeExceptions(), isForHeader ? nil : types.takeNewTypes()
    )
    return written
  }

  /// `nil` if there are none.
  func changes(from old: ObservedState, to new: ObservedState) throws(RecordingFault)
    -> WrittenValue?
  {
    if old === new { return nil }
    defer { differ.reset() }
    differ.addChanges(from: old.state.form.value, to: new.state.form.value)
    let stateCount = differ.changes.count
    for (before, after) in zip(old.properties, new.properties) {
      differ.addChanges(
        from: before.value.form.value, to: after.value.form.value, under: after.name)
    }
    if differ.changes.isEmpty { return nil }
    for change in differ.changes { stateSize += growth(by: change) }
    if stateSize > LogFormat.largestValue { throw .largeState(new.state.form) }
    var written = WrittenValue(json: patch(of: differ.changes.part(..<stateCount)))
    if stateCount < differ.changes.count {
      written.properties = patch(of: differ.changes.part(stateCount...))
    }
    (written.exceptions, written.types) = (types.takeExceptions(), types.takeNewTypes())
    guard
      written.json.utf8.count + (written.properties?.utf8.count ?? 0) < 3 * LogFormat.largestValue
    else { throw .tooLarge }
    noteWhatIsHidden(in: new, on: &written)
    return written
  }

  private func growth(by change: Change) -> Int {
    func size(of value: Value) -> Int { value.size(upTo: LogFormat.largestValue, in: differ.arena) }
    return switch change.operation {
    case .add(let value): size(of: value)
    case .remove(let value): -size(of: value)
    case .replace(let old, let new): size(of: new) - size(of: old)
    case .move: 0
    }
  }

  /// Gives the record those that are new.
  private func noteWhatIsHidden(in observed: ObservedState, on written: inout WrittenValue) {
    observed.forEachValue { value in
      for path in value.maskedPaths where !maskedPaths.contains(path) {
        maskedPaths.append(path)
        written.maskedPaths.append(path)
      }
      for obstacle in value.form.unrecorded where !obstacles.contains(obstacle) {
        obstacles.append(obstacle)
        written.obstacles.append(obstacle)
      }
    }
  }

  private func patch(of changes: Changes) -> String {
    json { $0.write(patch: changes, isForLog: true, noting: types, using: differ.arena) }
  }

  private func write(_ value: MaskedValue, declaredAs layout: Layout?, with json: JSONWriter) {
    // Another thread may be reading the value, so nothing is added to its own arena.
    defer { differ.reset() }
    json.write(value.form.value, using: differ.arena)
    types.note(value.form.value, expecting: layout.map(types.number), in: differ.arena)
  }

  private func json(_ write: (JSONWriter) -> Void) -> String {
    text.truncate(to: 0)
    write(JSONWriter(to: text))
    return text.string
  }
}
