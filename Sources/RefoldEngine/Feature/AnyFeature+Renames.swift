extension AnyFeature {
  /// Throws for a rename that can never apply.
  func confirmRenames() throws {
    let renames = format.vocabulary.renames
    guard !renames.isEmpty else { return }
    let (enums, mayBeOthers) = Layout.enums(in: [.of(actionType), .of(stateType)])
    let nameLists = enums.map { namesInLogs(of: $0.type) }
    for (old, new) in renames.sorted(by: { $0.key < $1.key }) {
      let hosts = nameLists.filter { $0.contains { $0.isSpelling(of: new) } }
      if !hosts.isEmpty, hosts.allSatisfy({ $0.contains(old) }) {
        throw RefoldError(
          .badRename(
            old, to: new, cause: "there is still a case named '\(old)', which its records mean"))
      }
      guard hosts.isEmpty, !mayBeOthers, !isCodingKey(new) else { continue }
      let advice = nameLists.flatMap { $0 }.suggestion(for: new)
      throw RefoldError(
        .badRename(old, to: new, cause: "no enum has a case named '\(new)'" + advice))
    }
  }

  private func isCodingKey(_ name: String) -> Bool {
    allConformingTypes(of: (any CodingKey).self).contains { type in
      namesInLogs(of: type).contains { $0.isSpelling(of: name) }
    }
  }
}

extension Layout {
  /// The enums at any depth of some types, and whether there may be others that only a value can tell.
  fileprivate static func enums(in roots: [Layout]) -> (enums: [Layout], mayBeOthers: Bool) {
    var seen: [ObjectIdentifier: Layout] = [:]
    var pending = roots
    while let layout = pending.popLast() {
      guard seen.updateValue(layout, forKey: ObjectIdentifier(layout.type)) == nil else { continue }
      pending += layout.fields.map(\.layout) + layout.cases.compactMap(\.payload)
      pending += [layout.element, layout.key].compactMap { $0 }
    }
    let enums = seen.values.filter { $0.kind == .enumeration }.sorted {
      $0.name.string < $1.name.string
    }
    return (enums, seen.values.contains { $0.kind == .dynamic || $0.kind == .mirrored })
  }
}
