/// Finds the nested case that a name such as `settings/setCurrency` or `[Settings] Set Currency` means.
package struct ActionNames {
  package struct Reading: Equatable {
    /// Outermost first.
    package var cases: [String]
    /// The parts of the name past a case that holds an id beside its action.
    var rest: [String] = []
  }

  private typealias Move = (old: [String], new: [String])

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
      guard let found = cases(named: part, in: layout).first, let inner = found.soleEnum else {
        break
      }
      (layout, prefix) = (inner, prefix + found.name.string + ".")
    }
    return layout.cases.map { prefix + $0.name.string }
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
        let (name, rest) = (found.name.string, parts[(last + 1)...])
        if rest.isEmpty { return [Reading(cases: [name])] }
        if let inner = found.soleEnum {
          return readings(of: rest, in: inner).map {
            Reading(cases: [name] + $0.cases, rest: $0.rest)
          }
        }
        let holdsEnum =
          found.payload?.isTuple == true
          && found.payload?.fields.contains { $0.layout.kind == .enumeration } == true
        return holdsEnum ? [Reading(cases: [name], rest: Array(rest))] : []
      }
    }
  }

  private func cases(named written: String, in layout: Layout) -> [Layout.Case] {
    let exact = layout.cases.filter { $0.name.string == written }
    guard exact.isEmpty else { return exact }
    let name = vocabulary.renames.first { $0.key.isSpelling(of: written) }?.value
    return layout.cases.filter { $0.name.string.isSpelling(of: name ?? written) }
  }
}

extension Layout.Case {
  /// The enum that is all of its payload.
  fileprivate var soleEnum: Layout? {
    guard let payload else { return nil }
    let sole = payload.isTuple && payload.fields.count == 1 ? payload.fields[0].layout : payload
    return sole.kind == .enumeration ? sole : nil
  }
}

extension [String] {
  fileprivate func starts(withSpellingOf prefix: [String]) -> Bool {
    starts(with: prefix) { $0.isSpelling(of: $1) }
  }
}
