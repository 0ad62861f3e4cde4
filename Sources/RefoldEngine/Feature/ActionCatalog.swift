/// The actions of a feature, as far as its types list them.
package struct ActionCatalog {
  package struct Entry {
    package let name: String
    /// A guess at a record for it, from its types alone.
    fileprivate let guess: String
    /// True for a recursive action, which is listed only down to where it repeats.
    fileprivate var goesOn: Bool = false
  }

  /// `nil` where the type does not list its actions, as a class does not.
  package let entries: [Entry]?
  /// False where there may be others, such as a protocol's generic conformers.
  let isComplete: Bool
  private let format: ActionFormat

  package init(of feature: AnyFeature) {
    let layout = Layout.of(feature.actionType)
    format = feature.format
    isComplete = layout.kind == .enumeration || layout.kind == .record
    let types = isComplete ? [feature.actionType] : conformingTypes(of: feature.actionType)
    entries = types?.flatMap { type in
      let layout = Layout.of(type)
      return layout.kind == .enumeration
        ? Self.entries(of: layout, inside: [])
        : [Entry(name: layout.name.string, guess: Self.sample(of: layout))]
    }
  }

  /// A line that decodes as this action, if the guess at one does.
  package func sampleLine(for entry: Entry) -> String? {
    startsWithAction(MemorySource(Array(entry.guess.utf8))) ? entry.guess : nil
  }

  /// Whether the first record is one of these actions, with no key to spare.
  package func startsWithAction(_ source: any ByteSource) -> Bool {
    var isClean = true
    var options = LogReader.Options()
    options.startsMidway = true
    options.warn = { _ in isClean = false }
    let reader = LogReader(RecordScanner(source, fileName: ""), format: format, options: options)
    return (try? reader.next()) != nil && isClean
  }

  /// Whether a listed action is called `name`, or is nested under it.
  func lists(_ name: String) -> Bool {
    let isName = name.allSatisfy { $0.isLetter || $0.isNumber || $0 == "." || $0 == "_" }
    return (entries ?? []).contains {
      $0.name.isAction(under: name) || ($0.goesOn && isName && name.isAction(under: $0.name))
    }
  }

  private static func entries(of layout: Layout, inside outer: [Layout]) -> [Entry] {
    layout.cases.flatMap { enumCase -> [Entry] in
      let name = enumCase.name.string
      let found = layout.nestedAction(in: enumCase)
      guard let nested = found, nested != layout, !outer.contains(nested),
        let payload = enumCase.payload
      else {
        return [Entry(name: name, guess: sample(of: enumCase, depth: 0), goesOn: found != nil)]
      }
      return entries(of: nested, inside: outer + [layout]).map { inner in
        let guess =
          payload.fields.count > 1
          ? sample(ofFieldsOf: payload, depth: 1, nestedAction: inner.guess) : inner.guess
        return Entry(
          name: "\(name).\(inner.name)", guess: "{\"\(name)\":\(guess)}", goesOn: inner.goesOn)
      }
    }
  }

  private static func sample(of enumCase: Layout.Case, depth: Int) -> String {
    let name = "\"\(enumCase.name.string)\""
    guard let payload = enumCase.payload else { return depth == 0 ? "{\(name):{}}" : name }
    return "{\(name):\(sample(of: payload, depth: depth + 1))}"
  }

  private static func sample(of layout: Layout, depth: Int = 0) -> String {
    guard depth < 8 else { return "null" }
    let element = layout.element.map { sample(of: $0, depth: depth + 1) } ?? "null"
    switch layout.kind {
    case .leaf(.bool): return "true"
    case .leaf(.string), .leaf(.text): return "\"text\""
    case .leaf(.date): return "\"2027-01-02T09:00:00Z\""
    case .leaf(.uuid): return "\"00000000-0000-4000-8000-000000000000\""
    case .leaf(.data): return "\"\""
    case .leaf: return "1"
    case .optional: return element
    case .array, .set: return depth < 4 ? "[\(element)]" : "[]"
    case .dictionary, .orderedDictionary: return layout.hasPlainKeys ? "{}" : "[]"
    case .enumeration: return layout.cases.first.map { sample(of: $0, depth: depth + 1) } ?? "null"
    case .record, .object: return sample(ofFieldsOf: layout, depth: depth)
    default: return "null"
    }
  }

  private static func sample(ofFieldsOf layout: Layout, depth: Int, nestedAction: String? = nil)
    -> String
  {
    let members = layout.fields.enumerated().map { index, field in
      let given = index == layout.placeOfNestedAction ? nestedAction : nil
      return "\"\(field.name.json.string)\":\(given ?? sample(of: field.layout, depth: depth + 1))"
    }
    return "{" + members.joined(separator: ",") + "}"
  }
}

extension Log {
  /// Why no action can be called `name` or be nested under it; `nil` if one can.
  ///
  /// Where the types do not settle it, the log's own actions do, so a misspelling is never just false.
  package func objection(toAction name: String) -> String? {
    let catalog = ActionCatalog(of: feature)
    if catalog.lists(name) { return nil }
    var names = Set(catalog.entries?.map(\.name) ?? [])
    if !catalog.isComplete {
      let (reader, arena, layout) = (
        makeReader(isAside: true), Arena(), Layout.of(feature.actionType)
      )
      var namer = ActionNamer()
      while let event = try? reader.next() {
        guard case .action(let slot, _) = event else { continue }
        arena.reset()
        guard
          let action = try? arena.captured(Value(layout: layout, in: slot), numbering: Numbering())
        else { continue }
        let found = namer.name(action, in: arena).name.string
        if found.isAction(under: name) { return nil }
        names.insert(found)
      }
    }
    let listed = catalog.entries?.map(\.name) ?? []
    return "no action named '\(name)'"
      + (listed + names.subtracting(listed).sorted()).suggestion(for: name)
  }
}

extension String {
  /// Whether this action's name is `name`, or is nested in it as `transfer.submit` is in `transfer`.
  package func isAction(under name: String) -> Bool {
    self == name || hasPrefix(name + ".")
  }
}
