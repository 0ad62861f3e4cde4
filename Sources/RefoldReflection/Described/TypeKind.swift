/// What a log calls a kind of type. The raw values are part of the format.
enum TypeKind: String {
  case bool, signed, unsigned, double, float, decimal, string, date, uuid, data, duration
  case text, symbol, json, wideNumber
  case `struct`, tuple, `class`, `enum`, optional
  case array, orderedSet, set, dictionary, orderedDictionary, identifiedArray
  /// Its content is named by its own type.
  case any
  /// Its content stands for a value of this type.
  case standIn
  case reference, opaque, unrecorded

  private static let leaves: [(kind: TypeKind, leaf: Leaf, storage: Any.Type)] = [
    (.bool, .bool, Bool.self), (.signed, .signed, Int64.self), (.unsigned, .unsigned, UInt64.self),
    (.double, .double, Double.self), (.float, .float, Float.self),
    (.decimal, .decimal, Decimal.self),
    (.string, .string, String.self), (.date, .date, Date.self), (.uuid, .uuid, UUID.self),
    (.data, .data, Data.self), (.duration, .duration, Duration.self), (.text, .text, String.self),
    (.symbol, .symbol, String.self), (.json, .json, JSONValue.self),
    (.wideNumber, .wideNumber, String.self),
  ]

  init(of layout: Layout) {
    self =
      switch layout.kind {
      case .leaf(let leaf): Self.leaves.first { $0.leaf == leaf }?.kind ?? .opaque
      case .record: layout.isTuple ? .tuple : .struct
      case .object: .class
      case .enumeration: .enum
      case .optional: .optional
      case .array: layout.details.hasUniqueElements ? .orderedSet : .array
      case .set: .set
      case .dictionary: .dictionary
      case .orderedDictionary: layout.isIndexedByPosition ? .identifiedArray : .orderedDictionary
      case .dynamic: layout.type == Typeless.self ? .standIn : .any
      case .reference: .reference
      case .opaque, .mirrored, .unreadable: layout.isUnrecorded ? .unrecorded : .opaque
      }
  }

  /// A layout of this kind that has no parts yet.
  func makeLayout(named name: Name) -> Layout {
    let leaf = Self.leaves.first { $0.kind == self }
    let storage = leaf?.storage ?? (self == .any ? Any.self : Typeless.self)
    let layout = LayoutBuilder.shared { $0.blankLayout(of: storage, named: name) }
    layout.details.kind = leaf.map { .leaf($0.leaf) } ?? containerKind
    layout.details.isDescribed = true
    layout.details.isTuple = self == .tuple
    layout.details.hasUniqueElements = self == .orderedSet
    layout.details.isIndexedByPosition = self == .identifiedArray
    layout.details.isUnrecorded = self == .unrecorded
    layout.details.isCollectionByConformance = self == .string || self == .data
    layout.details.isOfToolchain = namesToolchainType(name.json.string)
    return layout
  }

  private var containerKind: Layout.Kind {
    switch self {
    case .struct, .tuple: .record
    case .class: .object
    case .enum: .enumeration
    case .optional: .optional
    case .array, .orderedSet: .array
    case .set: .set
    case .dictionary: .dictionary
    case .orderedDictionary, .identifiedArray: .orderedDictionary
    case .any, .standIn: .dynamic
    case .reference: .reference
    default: .opaque
    }
  }
}

/// The keys of a type's description, and of a header's `typeOf`.
enum TypeKey {
  static var id: StaticString { "id" }
  static var kind: StaticString { "kind" }
  static var name: StaticString { "name" }
  static var fullName: StaticString { "fullName" }
  /// Fields or cases, as `[name, type]`. A case with no payload has no type.
  static var parts: StaticString { "parts" }
  static var element: StaticString { "element" }
  static var key: StaticString { "key" }
}
