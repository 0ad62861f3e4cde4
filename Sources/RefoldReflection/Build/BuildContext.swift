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
    if layout.substitute != nil, layout.type is any Recordable.Type { isInExistential = false }
    if isInExistential, layout.recipe.isClass, layout.type is any SafeToRecord.Type {
      isInExistential = false
    }
    guard !isOwnerClosed, !layout.isImprovised, !(layout.type is AnyKeyPath.Type) else { return }
    let isNominal =
      [.structure, .enumeration].contains(layout.metadata.kind) || layout.recipe.isClass
    let isTransparent = layout.details.isOfToolchain && layout.recipe.method != .impossible
    guard isNominal, !isTransparent, layout.recipe.cause != .closure else { return }
    owner = layout.type
    isOwnerClosed = layout.recipe.method == .direct && layout.hasOwnMirror
  }
}
