/// The actions of a feature, as far as its types list them.
package struct ActionCatalog {
  package struct Entry {
    package let name: String
    /// A guess at a record for it, from its types alone.
    fileprivate var guess: String
    /// True for a recursive action, which is listed only down to where it repeats.
    fileprivate var goesOn: Bool = false
  }

  /// `nil` where the type does not list its actions, as a class does not.
  package let entries: [Entry]?
  /// False where there may be others, such as a protocol's generic conformers.
  let isComplete: Bool
  private let format: ActionFormat

  package init(of log: Log) {
    if let feature = try? log.feature {
      self.init(of: feature)
    } else {
      self.init(described: log.actionLayout)
    }
  }

  private init(described layout: Layout) {
    format = .unread
    isComplete = layout.kind == .enumeration || layout.kind == .record
    entries = isComplete ? Self.entries(ofType: layout, named: layout.name.string) : nil
  }

  package init(of feature: AnyFeature) {
    let layout = Layout.of(feature.actionType, for: .recordingAction)
    format = feature.format
    isComplete = layout.kind == .enumeration || layout.kind == .record
    guard !isComplete else {
      entries = Self.entries(ofType: layout, named: layout.name.string)
      return
    }
    entries = Conformer.all(of: feature.actionType)?.flatMap { conformer in
      let layout = Layout.of(conformer.type, for: .recordingAction)
      return Self.entries(ofType: layout, named: conformer.name).map { entry in
        var wrapped = entry
        if feature.format.isByLayout { wrapped.guess = "{\"\(conformer.name)\":\(entry.guess)}" }
        return wrapped
      }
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

  /// The listed actions that none of these names is, or is nested under.
  func names(missingFrom sent: Set<String>) -> [String] {
    (entries ?? []).map(\.name).filter { name in !sent.contains { $0.isAction(under: name) } }
  }

  /// Whether a listed action is called `name`, or is nested under it.
  func lists(_ name: String) -> Bool {
    (entries ?? []).contains {
      $0.name.isAction(under: name)
        || ($0.goesOn && name.mayNameAction && name.isAction(under: $0.name))
    }
  }

  private static func entries(ofType layout: Layout, named name: String) -> [Entry] {
    layout.kind == .enumeration
      ? entries(of: layout, inside: [])
      : [Entry(name: name, guess: layout.sampleJSON)]
  }

  private static func entries(of layout: Layout, inside outer: [Layout]) -> [Entry] {
    layout.cases.flatMap { enumCase -> [Entry] in
      let name = enumCase.name.string
      let found = layout.nestedAction(in: enumCase)
      guard let nested = found, nested != layout, !outer.contains(nested),
        let payload = enumCase.payload
      else {
        let guess = "{\"\(name)\":\(enumCase.payload?.sampleJSON ?? "{}")}"
        return [Entry(name: name, guess: guess, goesOn: found != nil)]
      }
      return entries(of: nested, inside: outer + [layout]).map { inner in
        let guess =
          payload.fields.count > 1
          ? ValueGuesser.object(of: payload) {
            $0 == payload.placeOfNestedAction ? inner.guess : payload.fields[$0].layout.sampleJSON
          } : inner.guess
        return Entry(
          name: "\(name).\(inner.name)", guess: "{\"\(name)\":\(guess)}", goesOn: inner.goesOn)
      }
    }
  }
}

extension Log {
  /// Lends each action that can be read, with no reducer run and no warning given.
  func forEachAction(_ visit: (NamedAction, Arena) -> Void) {
    let (reader, arena, layout) = (
      makeReader(isAside: true, teaching: recordedTypes), Arena(), actionLayout
    )
    var (namer, recorded) = (ActionNamer(), RecordedActions())
    func named(_ slot: Slot) throws -> NamedAction {
      try recordedTypes.map {
        try recorded.action(in: reader.latestJSON, knowing: $0, keptIn: arena)
      }
        ?? namer.name(
          arena.capture(Value(layout: layout, in: slot), numbering: Numbering()), in: arena)
    }
    while let event = try? reader.next() {
      arena.reset()
      if case .action(let slot) = event, let action = try? named(slot) { visit(action, arena) }
    }
  }

  /// Why no action can be called `name` or be nested under it; `nil` if one can.
  ///
  /// Where the types do not settle it, the log's own actions do, so a misspelling is never just false.
  package func objection(toAction name: String) -> String? {
    let catalog = ActionCatalog(of: self)
    if catalog.lists(name) || name == NamedAction.noAction.string { return nil }
    var names = Set(catalog.entries?.map(\.name) ?? [])
    if !catalog.isComplete {
      forEachAction { action, _ in names.insert(action.name.string) }
      if names.contains(where: { $0.isAction(under: name) }) { return nil }
    }
    let listed = catalog.entries?.map(\.name) ?? []
    return "no action named '\(name)'"
      + (listed + names.subtracting(listed).sorted()).suggestion(for: name)
  }
}

extension String {
  package var mayNameAction: Bool { allSatisfy { $0.isLetter || $0.isNumber || "._".contains($0) } }

  /// Whether this action's name is `name`, or is nested in it as `transfer.submit` is in `transfer`.
  package func isAction(under name: String) -> Bool {
    self == name || hasPrefix(name + ".")
  }
}
