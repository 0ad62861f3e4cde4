extension AnyFeature {
  /// Throws for a rename that can never apply.
  func confirmRenames() throws {
    let renames = format.vocabulary.renames
    guard !renames.isEmpty else { return }
    let layouts = Layout.all(in: [.of(actionType), .of(stateType)])
    let enums = layouts.filter { $0.kind == .enumeration }.sorted {
      $0.name.string < $1.name.string
    }
    // Only a value can tell what these hold.
    let mayBeOthers = layouts.contains { $0.kind == .dynamic || $0.kind == .mirrored }
    let nameLists = enums.map { namesInLogs(of: $0.type) }
    for (old, new) in renames.sorted(by: { $0.key < $1.key }) {
      if try isMoveOfNestedAction(from: old, to: new) { continue }
      let hosts = nameLists.filter { $0.contains { $0.isSpelling(of: new) } }
      if !hosts.isEmpty, hosts.allSatisfy({ $0.contains(old) }) {
        throw Self.stillThere(old, renamedTo: new)
      }
      guard hosts.isEmpty, !mayBeOthers, !isCodingKey(new) else { continue }
      let parts = ActionNames.parts(of: new)
      let choices = parts.count > 1 ? actionNames.names(near: parts) : nameLists.flatMap { $0 }
      let advice = choices.suggestion(for: new)
      throw RefoldError(
        .badRename(old, to: new, cause: "no enum has a case named '\(new)'" + advice))
    }
  }

  private var actionNames: ActionNames { ActionNames(of: actionType, vocabulary: Vocabulary()) }

  /// Whether one of the names is a path, and the new one leads to an action.
  private func isMoveOfNestedAction(from old: String, to new: String) throws -> Bool {
    let (oldParts, newParts) = (ActionNames.parts(of: old), ActionNames.parts(of: new))
    guard oldParts.count > 1 || newParts.count > 1, !actionNames.readings(of: newParts).isEmpty
    else {
      return false
    }
    if actionNames.readings(of: oldParts).contains(where: { $0.cases == oldParts }) {
      throw Self.stillThere(old, renamedTo: new)
    }
    return true
  }

  private static func stillThere(_ old: String, renamedTo new: String) -> RefoldError {
    RefoldError(
      .badRename(
        old, to: new, cause: "there is still a case named '\(old)', which its records mean"))
  }

  private func isCodingKey(_ name: String) -> Bool {
    allConformingTypes(of: (any CodingKey).self).contains { type in
      namesInLogs(of: type).contains { $0.isSpelling(of: name) }
    }
  }
}
