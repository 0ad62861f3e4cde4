/// How the values of one type are made again from their recorded form.
package struct Recipe {
  package enum Method {
    /// As its layout's kind says: a leaf, fields, a case, an optional or an existential.
    case direct
    /// From its elements, through a public initializer.
    case collection
    /// From its layout's `substitute`.
    case converted
    /// Through its own `Codable`, for a system type that has no other public way.
    case codable
    /// From what it stores, though its mirror is what was recorded. The result needs checking.
    case storage
    case impossible
  }

  package internal(set) var method: Method = .direct
  /// Why it is impossible.
  package internal(set) var cause: Obstacle.Cause = .privateStorage
  /// A collection's element or a dictionary's value, or the layout of what it stores.
  package internal(set) var content: Layout?
  package internal(set) var key: Layout?
  /// The shown fields, and then those that a macro has added, which are made afresh.
  var parts: BorrowedArray<Layout.Field> = BorrowedArray()
  /// Whether it has a `Decodable` conformance that may read other JSON than its fields would.
  package internal(set) var hasOwnDecoding: Bool = false
  package internal(set) var isClass: Bool = false
  /// Whether what it stores says nothing, or differs from one system to another, and so is never written.
  var isUnseen: Bool = false
  var sharing: Sharing = .nobody
  var assembler: (any Assembler.Type)?
  /// What the type adds to those of its layout's parts.
  var traits: Layout.Traits = []

  mutating func refuse(because cause: Obstacle.Cause, isUnseen: Bool = false) {
    method = .impossible
    self.isUnseen = isUnseen
    self.cause = cause
    traits.insert(.obstacle)
  }
}

extension Layout {
  package var recipe: Recipe { details.recipe }

  /// Whether a part of it may be an object, an existential, an obstacle or of the app's own making.
  package var mayNeedContext: Bool { !traits.isDisjoint(with: [.obstacle, .appCode]) }

  /// Its kind, where that alone says how it is built: with no context, and no other recipe.
  package var plainKind: Kind? { !mayNeedContext && details.recipe.method == .direct ? kind : nil }

  /// The recipe's parts, without a copy of all the rest.
  package var parts: BorrowedArray<Field> { details.recipe.parts }

  /// Whether its values can be made on any thread, whatever the type's isolation.
  package var isBuiltWithoutAppCode: Bool { !traits.contains(.appCode) }
}

extension Obstacle {
  package init(_ cause: Cause, at path: String = "", mendedBy type: Any.Type) {
    self.init(
      cause, at: path, typeName: withoutModules(qualifiedName(of: type).removingGenericArguments))
  }
}
