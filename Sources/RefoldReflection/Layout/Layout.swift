/// How to read the values of one type. Built once and never freed, so copying one costs nothing.
package struct Layout: Equatable, @unchecked Sendable {
  package enum Kind: Equatable, Sendable {
    case leaf(Leaf)
    /// A struct or a tuple.
    case record
    case object
    case enumeration
    case optional
    /// Any collection that keeps its order, an ordered set too.
    case array
    case set
    case dictionary
    case orderedDictionary
    /// A place whose dynamic type can vary: an existential, or a class that holds a subclass.
    case dynamic
    /// An object that is shown somewhere else.
    case reference
    /// A closure, an address or a lock: nothing to show.
    case opaque
    /// Only a value tells how it is read, as through its custom mirror. Capturing replaces it.
    case mirrored
    /// Built without reflection metadata. Capturing it throws.
    case unreadable
  }

  package struct Field {
    enum Access: Equatable {
      case direct
      /// Only `Mirror` can load a weak reference, by its place among the children.
      case weak(mirrorIndex: Int)
      case unowned
      /// So many bytes, of which nothing more is known.
      case bits(count: Int)

      /// Whether it is a reference that does not keep its object alive.
      var isUncounted: Bool { if case .weak = self { true } else { self == .unowned } }
    }

    package let name: Name
    package let layout: Layout
    /// False for a tuple element that has only a position.
    package var isLabelled: Bool = true
    /// In a recording, the name that its `CodingKeys` give it, if that is another.
    package var codingName: Name?
    /// Whether merely reading it can change what it stores.
    package var isLazy: Bool = false
    var offset: Int = 0
    var access: Access = .direct
    /// Whether it is what a property wrapper stores beside its value, and so only a part of its type.
    var isRestOfWrapper: Bool = false
    /// As the storage of a copy-on-write type is.
    var isStructsOnlyVariable: Bool = false

    /// Whether it is some bytes of a C struct's bit fields or unions. They are zero if a log has none.
    package var isUnlisted: Bool { name.string.hasPrefix(TypeMetadata.unlistedPrefix) }

    package var isWeak: Bool { if case .weak = access { true } else { false } }
  }

  package struct Case {
    package let name: Name
    package let payload: Layout?
    let isIndirect: Bool
  }

  struct Details {
    var number: Int
    var kind: Kind
    var type: Any.Type
    var operations: any TypeOperations.Type
    var name: Name
    var size: Int
    var stride: Int
    var alignment: Int
    var isTrivial: Bool
    var isTuple: Bool
    var isOfToolchain: Bool
    var options: Immortal<LayoutOptions>?
    var fields: BorrowedArray<Field> = BorrowedArray()
    var cases: BorrowedArray<Case> = BorrowedArray()
    var element: Layout?
    var key: Layout?
    var contents: CollectionContents?
    /// For a struct that is no more than its raw value, that value's layout.
    var rawValue: Layout?
    var identity: Identity?
    /// For a collection that stores the key path to its elements' ids, where that is.
    var idKeyPathOffset: Int?
    /// For an ordered dictionary that is used as an array, whose keys are only its elements' ids.
    var isIndexedByPosition: Bool = false
    /// For an ordered set, whose elements are their own ids where they have no other.
    var hasUniqueElements: Bool = false
    var isCollectionByConformance: Bool = false
    var notation: Notation?
    var traits: Traits = []
    /// Whether it can change in a way that its shown parts do not.
    var isBlind: Bool = false
    /// Whether it describes what one mirror or one piece of JSON showed, and not a whole type.
    var isImprovised: Bool = false
    /// Whether it stands for a value of its name that a recorder did not read.
    var isUnrecorded: Bool = false
    /// Whether a log has described it, and this program has no such type.
    var isDescribed: Bool = false
    /// For a described record that only marks a value, the field that has what people are shown.
    var markedField: Int?
    /// Whether a field of its own that may hold a reference is ignored.
    var ignoresReference: Bool = false
    /// For a type that another value stands for.
    var conversion: (any Conversion.Type)?
    /// That value's layout.
    var substitute: Layout?
    /// Only a layout for recording has more than the default.
    var recipe: Recipe = Recipe()
    /// Where a standard type's substitute is a record, that under the type's own name.
    var namedSubstitute: Layout?
    /// Only a layout for recording has one.
    var ownership: Ownership?
  }

  /// Where the id of an array's element comes from.
  enum Identity {
    case field(Int)
    case conformance
    case keyPath(Immortal<AnyKeyPath>)
  }

  /// What a value of the type may have in it, at any depth.
  struct Traits: OptionSet {
    let rawValue: UInt8

    static var reference: Traits { Traits(rawValue: 1) }
    static var weakReference: Traits { Traits(rawValue: 2) }
    /// A closure or an ignored field, either of which may keep an object alive.
    static var hiddenReference: Traits { Traits(rawValue: 4) }
    static var blindSpot: Traits { Traits(rawValue: 8) }
    /// A reference through which a copy could change. A key path, say, is a reference but not this.
    static var sharedStorage: Traits { Traits(rawValue: 16) }
    /// What a recording must look at: a part that cannot be rebuilt, or may not be.
    static var obstacle: Traits { Traits(rawValue: 32) }
    /// A part whose rebuilding calls the app's code, or makes one of its objects.
    static var appCode: Traits { Traits(rawValue: 64) }
    static var collection: Traits { Traits(rawValue: 128) }
  }

  let storage: Immortal<Details>

  var details: Details {
    unsafeAddress { UnsafePointer(storage.address) }
    nonmutating unsafeMutableAddress { storage.address }
  }

  package static func of(_ type: Any.Type, _ options: LayoutOptions? = nil) -> Layout {
    LayoutBuilder.shared { $0.layout(of: type, options) }
  }

  /// Its place among the layouts that this process has built.
  package var number: Int { details.number }
  package var kind: Kind { details.kind }
  package var type: Any.Type { details.type }
  /// The type's name without its module.
  package var name: Name { details.name }
  package var fields: BorrowedArray<Field> { details.fields }
  package var cases: BorrowedArray<Case> { details.cases }
  /// An optional's wrapped type, a collection's element, or a dictionary's value.
  package var element: Layout? { details.element }
  package var key: Layout? { details.key }
  /// What stands for a `Recordable` value, and in a recording for some standard ones.
  package var substitute: Layout? { details.substitute }
  package var isUnrecorded: Bool { details.isUnrecorded }
  package var isDescribed: Bool { details.isDescribed }
  package var isTuple: Bool { details.isTuple }
  package var isImprovised: Bool { details.isImprovised }
  package var isIndexedByPosition: Bool { kind == .array || details.isIndexedByPosition }
  /// Whether it is shown by its fields or its text, yet can be counted and indexed.
  package var isCollectionByConformance: Bool { details.isCollectionByConformance }
  /// Whether the elements of such an array may have ids.
  package var mayHaveIdentities: Bool {
    details.idKeyPathOffset != nil || element?.details.identity != nil
      || [nil, .dynamic, .mirrored].contains(element?.kind)
  }
  /// The type of its elements' ids, where that is one of their fields or the collection's keys.
  package var identityLayout: Layout? {
    guard key == nil, details.idKeyPathOffset == nil,
      case .field(let index) = element?.details.identity
    else { return key }
    return element?.fields[index].layout
  }
  /// False where a type's JSON form does not simply follow from its fields, cases or elements.
  package var hasPlainForm: Bool {
    if case .arrays = details.contents { return false }
    return kind != .mirrored && kind != .dynamic
  }
  /// Whether a copy of such a value might change later. The value itself decides whether it does.
  package var mayHoldReference: Bool { traits.contains(.reference) }

  package var mayHoldCollection: Bool {
    isImprovised || !traits.isDisjoint(with: [.collection, .reference])
  }

  /// Whether each of its fields can be read in a live value, just as a diff would show it.
  package var hasPlainFields: Bool {
    kind == .record && details.notation == nil && fields.allSatisfy { $0.access == .direct }
  }

  /// Whether it is a struct of the app's, such as one screen's state, whose fields each have a history worth telling.
  package var isSubstate: Bool {
    hasPlainFields && !fields.isEmpty && !isTuple && !details.isOfToolchain
  }

  /// How its values are shown: a struct that only wraps a raw value is shown as that value.
  package var shown: Layout { details.rawValue ?? self }

  var traits: Traits { details.traits }
  package var size: Int { details.size }
  /// Where a value of this type lies in the heap box of an `indirect` case.
  var offsetInBox: Int { max(2 * MemoryLayout<Int>.size, details.alignment) }
  var metadata: TypeMetadata { TypeMetadata(type) }
  var operations: any TypeOperations.Type { details.operations }
  package var options: LayoutOptions? { details.options?.value }

  var hasOwnMirror: Bool {
    type is any CustomReflectable.Type && !(type is any MirroredAsStored.Type)
  }

  /// Whether a dictionary is written as a JSON object, and not as pairs.
  package var hasPlainKeys: Bool { kind == .dictionary && key?.isPlainKey == true }

  var isPlainKey: Bool {
    kind == .leaf(.string) || kind == .leaf(.signed) || kind == .leaf(.unsigned)
  }

  /// The layout inside any optionals.
  package var unwrapped: Layout { kind == .optional ? element?.unwrapped ?? self : shown }

  /// Whether both are records of one name, which may yet differ in their fields: a custom mirror's
  /// can vary, and a recorded state's may be an older version's.
  func isRecord(like other: Layout) -> Bool {
    name == other.name && [kind, other.kind].allSatisfy { $0 == .record || $0 == .object }
  }

  /// Whether the type is `other`'s, or a subclass of it.
  package func isKind(of other: Layout) -> Bool {
    metadata.lineage.contains { $0.type == other.type }
  }

  package func indexOfField(named name: String) -> Int? {
    fields.firstIndex { $0.name.string == name }
  }
}

extension Layout.Kind {
  package var isCollection: Bool {
    switch self {
    case .array, .set, .dictionary, .orderedDictionary: true
    default: false
    }
  }

  package var hasKeys: Bool {
    switch self {
    case .dictionary, .orderedDictionary: true
    default: false
    }
  }
}
