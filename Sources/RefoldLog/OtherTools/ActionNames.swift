/// Finds the nested case that a name such as `settings/setCurrency` or `[Settings] Set Currency` means.
package struct ActionNames {
  package struct Reading: Equatable {
    /// Outermost first.
    package var cases: [String]
    /// The parts of the name past a case that holds an id beside its action.
    var rest: [String] = []
  }

  private typealias Move = (old: [String], new: [String])

  /// An enum's case, or a type that conforms to a protocol.
  private struct Branch {
    let name: String
    /// The enum that is all of its payload.
    let inner: Layout?
    /// Whether it has an enum beside other values.
    var holdsEnum: Bool = false
  }

  private let action: Layout
  private let vocabulary: Vocabulary
  /// The renames as paths, the longest old one first.
  private let moves: [Move]

  package init(of actionType: Any.Type, vocabulary: Vocabulary) {
    self.action = .of(actionType)
    self.vocabulary = vocabulary
    moves = vocabulary.renames.sorted { $0.key < $1.key }.flatMap { oldName, newName -> [Move] in
      let (old, new) = (Self.parts(of: oldName), Self.parts(of: newName))
      // A bare old name may have been in the same parent as the new one is.
      return old.count == 1 && new.count > 1
        ? [(old, new), (new.dropLast() + old, new)] : [(old, new)]
    }.sorted { $0.old.count > $1.old.count }
  }

  /// Whether the outermost part of a name is a type's.
  var isOfProtocol: Bool { action.kind == .dynamic }

  package static func parts(of name: String) -> [String] {
    name.split { "/.:[]".contains($0) }.map(\.trimmed).filter { !$0.isEmpty }
  }

  /// Every case that a written name can mean, after any rename. It may begin with the feature's name.
  func readings(ofWritten parts: [String]) -> [Reading] {
    let isInFeature = parts.count > 1 && vocabulary.featureName?.isSpelling(of: parts[0]) == true
    guard isInFeature, !isRenamed(parts) else { return readings(of: renamed(parts)) }
    return readings(of: renamed(parts)) + readings(of: renamed(Array(parts.dropFirst())))
  }

  package func readings(of parts: [String]) -> [Reading] { readings(of: parts[...], in: action) }

  func isRenamed(_ parts: [String]) -> Bool {
    moves.contains { $0.old.count == parts.count && parts.starts(withSpellingOf: $0.old) }
  }

  /// Whether a case that is nested under this name has been renamed.
  func hasRenames(under parts: [String]) -> Bool {
    moves.contains { $0.old.count > parts.count && $0.old.starts(withSpellingOf: parts) }
  }

  /// The full names at the depth where a name goes wrong, to suggest one from.
  package func names(near parts: [String]) -> [String] {
    var (layout, prefix) = (action, "")
    for part in parts.dropLast() {
      guard let found = cases(named: part, in: layout).first, let inner = found.inner else {
        break
      }
      (layout, prefix) = (inner, prefix + found.name + ".")
    }
    return Self.branches(of: layout).map { prefix + $0.name }
  }

  private func renamed(_ parts: [String]) -> [String] {
    guard let move = moves.first(where: { parts.starts(withSpellingOf: $0.old) }) else {
      return parts
    }
    return move.new + parts.dropFirst(move.old.count)
  }

  /// Several parts may be one case's name, as `fetch/pending` may be `fetchPending`.
  private func readings(of parts: ArraySlice<String>, in layout: Layout) -> [Reading] {
    parts.indices.flatMap { last in
      cases(named: parts[...last].joined(), in: layout).flatMap { found -> [Reading] in
        let (name, rest) = (found.name, parts[(last + 1)...])
        if rest.isEmpty { return [Reading(cases: [name])] }
        if let inner = found.inner {
          return readings(of: rest, in: inner).map {
            Reading(cases: [name] + $0.cases, rest: $0.rest)
          }
        }
        return found.holdsEnum ? [Reading(cases: [name], rest: Array(rest))] : []
      }
    }
  }

  private func cases(named written: String, in layout: Layout) -> [Branch] {
    let branches = Self.branches(of: layout)
    let exact = branches.filter { $0.name == written }
    guard exact.isEmpty else { return exact }
    let name = vocabulary.renames.first { $0.key.isSpelling(of: written) }?.value
    return branches.filter { $0.name.isSpelling(of: name ?? written) }
  }

  private static func branches(of layout: Layout) -> [Branch] {
    guard layout.kind != .dynamic else {
      return (Conformer.all(of: layout.type) ?? []).map { conformer in
        let own = Layout.of(conformer.type)
        return Branch(name: conformer.name, inner: own.kind == .enumeration ? own : nil)
      }
    }
    return layout.cases.map { enumCase in
      let values = enumCase.payload.map { $0.isTuple ? $0.fields.map(\.layout) : [$0] } ?? []
      let enums = values.filter { $0.kind == .enumeration }
      return Branch(
        name: enumCase.name.string, inner: values.count == 1 ? enums.first : nil,
        holdsEnum: !enums.isEmpty)
    }
  }
}

extension [String] {
  fileprivate func starts(withSpellingOf prefix: [String]) -> Bool {
    starts(with: prefix) { $0.isSpelling(of: $1) }
  }
}
