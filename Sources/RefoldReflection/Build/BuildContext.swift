/// What lies around a part, as far as it bears on whether that part may be rebuilt.
package struct BuildContext {
  /// The nearest type that could be made `Recordable` to stand for the part.
  package var owner: Any.Type
  package private(set) var isInExistential: Bool = false
  var isInError: Bool = false
  /// Whether the owner has a custom mirror, so that the types inside it are its private affair.
  private var isOwnerClosed: Bool = false

  package init(root: Layout) {
    owner = root.type
  }

  package mutating func enter(_ layout: Layout) {
    if layout.kind == .dynamic { isInExistential = true }
    // The app has vouched for whatever a conformance of its own names.
    if isInExistential, layout.substitute != nil, layout.type is any Recordable.Type {
      isInExistential = false
    }
    if isInExistential, layout.recipe.isClass, layout.type is any SafeToRecord.Type {
      isInExistential = false
    }
    guard !isOwnerClosed, let ownership = layout.details.ownership else { return }
    (owner, isOwnerClosed) = (layout.type, ownership == .closed)
  }
}

extension Layout {
  /// How a type could be made `Recordable` to stand for its parts.
  enum Ownership {
    case open
    /// It has a custom mirror, so that the types inside it are its private affair.
    case closed
  }

  /// `nil` if it could not. This asks for conformances, so it is worked out once.
  func findOwnership() -> Ownership? {
    guard !isImprovised, metadata.isCopyable, !(type is AnyKeyPath.Type) else { return nil }
    let isNominal = [.structure, .enumeration].contains(metadata.kind) || recipe.isClass
    let isTransparent = details.isOfToolchain && recipe.method != .impossible
    guard isNominal, !isTransparent, recipe.cause != .closure else { return nil }
    return recipe.method == .direct && hasOwnMirror ? .closed : .open
  }
}
