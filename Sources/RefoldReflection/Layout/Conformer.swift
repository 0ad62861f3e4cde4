/// A type that conforms to an existential's protocols, under the name that logs and reports use for it.
package struct Conformer: Sendable {
  private static let known: Locked<[ObjectIdentifier: [Conformer]?]> = Locked([:])

  package let type: Any.Type
  /// Its own, or where another has that too, one such as `MovieActions.SetDetail`.
  package let name: String

  /// `nil` where `searchForConformingTypes(of:)` is.
  package static func all(of existential: Any.Type) -> [Conformer]? {
    let key = ObjectIdentifier(existential)
    if let conformers = known.locked({ $0[key] }) { return conformers }
    let conformers = searchForConformingTypes(of: existential).map { types in
      let namesakes = Dictionary(grouping: types, by: shortName)
      return types.map { type in
        let own = shortName(of: type)
        return Conformer(
          type: type,
          name: namesakes[own]?.count == 1 ? own : withoutModules(qualifiedName(of: type)))
      }
    }
    known.locked { $0[key] = .some(conformers) }
    return conformers
  }
}
