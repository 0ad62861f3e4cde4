/// Describes an app's types for its log, each once, so that a reader needs none of its code.
///
/// A reader expects each value to be of the type that its container declares. Where one is not, as inside an
/// existential, the record lists it as an *exception*: its place among the record's values, and its type. The values are
/// counted in the order in which `DescribedValueReader` meets them.
package final class TypeDescriber {
  /// Layouts that differ only in how they were asked for are one type to a reader.
  private struct Shape: Hashable {
    let type: ObjectIdentifier
    let name: Name
    let kind: TypeKind
    let partNames: [Name]
  }

  private struct Entry {
    let layout: Layout
    /// The declared types of its fields, of its cases' payloads, or of its element and its key.
    var parts: [Int?] = []
  }

  private static let anything: Layout = .of(Any.self)

  private var entries: [Entry] = []
  private var numbers: [Shape: Int] = [:]
  /// By the layouts' own numbers.
  private var numbersOfLayouts: PlainList<Int?> = PlainList()
  private var describedCount: Int = 0
  private var valueCount: Int = 0
  private var exceptions: [(place: Int, type: Int)] = []

  package init() {}

  /// The number of the type that a state, an action or a property is declared to have.
  package func number(ofRoot layout: Layout) -> Int {
    number(
      of: layout.kind == .object && layout.substitute == nil ? layout : Self.declared(layout.shown))
  }

  /// A header's `typeOf`. An action that has a format of the app's own has no type.
  package func roots(state: Layout, action: Layout?, properties: [(name: Name, layout: Layout)])
    -> String
  {
    JSONWriter.string { json in
      json.object {
        json[RecordKey.state.spelling].write(number(ofRoot: state))
        if let action { json[RecordKey.action.spelling].write(number(ofRoot: action)) }
        json[RecordKey.properties.spelling].array(of: properties) {
          json.write(part: $0.name, type: number(ofRoot: $0.layout))
        }
      }
    }
  }

  /// Call this for each whole value that goes into a record, in order.
  package func note(_ value: Value, expecting expected: Int?, in arena: Arena) {
    if value.needsFreshStack {
      return Stack.onFresh { note(value, expecting: expected, in: arena) }
    }
    let number = number(of: value.layout)
    if number != expected { exceptions.append((valueCount, number)) }
    valueCount += 1
    if case .leaf = value.kind { return }
    let declared = entries[number].parts
    guard !value.kind.isCollection else {
      for entry in value.shownEntries(in: arena) {
        if value.kind.hasKeys, !value.layout.hasPlainKeys {
          note(entry.key, expecting: declared[1], in: arena)
        }
        note(entry.value, expecting: declared[0], in: arena)
      }
      return
    }
    for (index, child) in value.children(in: arena).enumerated() {
      note(child, expecting: declared[value.kind == .enumeration ? value.tag : index], in: arena)
    }
  }

  /// A new value is expected to be of the old one's type, and an added one of none.
  func note(_ change: Change, in arena: Arena) {
    switch (change.operation, change.path.last) {
    case (.replace(let old, let new), _):
      note(new, expecting: number(of: old.layout), in: arena)
    case (.add(let value), .pair(let key, _)), (.add(let value), .pairByPosition(let key, _)):
      note(key, expecting: nil, in: arena)
      note(value, expecting: nil, in: arena)
    case (.add(let value), _):
      note(value, expecting: nil, in: arena)
    case (.remove, _), (.move, _):
      break
    }
  }

  /// Ends a record. Returns its `as`, if it needs one.
  package func takeExceptions() -> String? {
    valueCount = 0
    if exceptions.isEmpty { return nil }
    defer { exceptions.removeAll() }
    return JSONWriter.string { json in
      json.array(of: exceptions) { exception in
        json.array(of: [exception.place, exception.type]) { json.write($0) }
      }
    }
  }

  /// The descriptions that have not been taken before; `nil` if there are none.
  package func takeNewTypes() -> String? {
    describedCount < entries.count ? takeTypes(from: describedCount) : nil
  }

  /// For a header, since each file must be readable alone.
  package func takeAllTypes() -> String { takeTypes(from: 0) }

  private func takeTypes(from first: Int) -> String {
    describedCount = entries.count
    return JSONWriter.string { json in
      json.array(of: first..<entries.count) { write(type: $0, with: json) }
    }
  }

  private func write(type number: Int, with json: JSONWriter) {
    let (layout, parts) = (entries[number].layout, entries[number].parts)
    json.object {
      json[TypeKey.id].write(number)
      json[TypeKey.kind].write(TypeKind(of: layout).rawValue)
      json[TypeKey.name].write(layout.name.string)
      json[TypeKey.fullName].write(layout.name)
      if [.record, .object, .enumeration].contains(layout.kind) {
        json[TypeKey.parts].array(of: zip(layout.namesOfParts, parts)) {
          json.write(part: $0, type: $1)
        }
      } else if layout.kind == .optional || layout.kind.isCollection {
        json[TypeKey.element].write(parts[0])
        if layout.kind.hasKeys { json[TypeKey.key].write(parts[1]) }
      }
    }
  }

  private func number(of layout: Layout) -> Int {
    if layout.number < numbersOfLayouts.count, let known = numbersOfLayouts[layout.number] {
      return known
    }
    var next = entries.count
    let number = add(layout)
    while next < entries.count {
      let parts = Self.declaredParts(of: entries[next].layout).map { $0.map(add) }
      entries[next].parts = parts
      next += 1
    }
    return number
  }

  /// Numbers a type, and leaves its parts for later.
  private func add(_ layout: Layout) -> Int {
    let shape = Shape(
      type: ObjectIdentifier(layout.type), name: layout.name, kind: TypeKind(of: layout),
      partNames: layout.namesOfParts)
    let number = numbers[shape] ?? entries.count
    if number == entries.count { entries.append(Entry(layout: layout)) }
    numbers[shape] = number
    while numbersOfLayouts.count <= layout.number { numbersOfLayouts.append(nil) }
    numbersOfLayouts[layout.number] = number
    return number
  }

  private static func declaredParts(of layout: Layout) -> [Layout?] {
    switch layout.kind {
    case .record, .object: return layout.fields.map { declared($0.layout) }
    case .enumeration: return layout.cases.map { $0.payload.map(declared) }
    case .optional, .array, .set: return [declared(layout.element)]
    case .dictionary, .orderedDictionary:
      // The key's type tells a reader whether to expect an object or pairs.
      let key = declared(layout.key)
      return [
        declared(layout.element),
        key.isPlainKey == layout.hasPlainKeys || layout.kind != .dictionary ? key : anything,
      ]
    case .dynamic: return [nil]
    case .leaf, .reference, .opaque, .mirrored, .unreadable: return []
    }
  }

  /// The layout that values of a declared one usually have once they are recorded.
  private static func declared(_ layout: Layout?) -> Layout {
    // Substitutes can stand for each other in a circle.
    let substitutes = sequence(first: layout ?? anything) {
      $0.details.namedSubstitute ?? $0.substitute
    }
    let recorded = Array(substitutes.prefix(8)).last ?? anything
    let mayBeUnread =
      recorded.recipe.isUnseen || recorded.recipe.sharing == .lockHolder
      || recorded.recipe.sharing == .anybody
    return mayBeUnread || recorded.kind == .mirrored || recorded.kind == .unreadable
      ? anything : recorded
  }
}

extension Layout {
  fileprivate var namesOfParts: [Name] { fields.map(\.name) + cases.map(\.name) }
}

extension JSONWriter {
  fileprivate func write(part name: Name, type: Int?) {
    array {
      write(name)
      if let type { write(type) }
    }
  }
}
