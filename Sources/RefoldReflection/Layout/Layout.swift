/// How to read the values of one type. Built once and never freed, so copying one costs nothing.
package struct Layout: Equatable, @unchecked Sendable {
  package enum Kind: Equatable, Sendable {
    case leaf(Leaf)
    /// A struct or a tuple.
    case record
    case object
    case enumeration
    case optional
    case array
    case set
    case dictionary
    /// A place whose dynamic type can vary: an existential, or a class that holds a subclass.
    case dynamic
    /// A reference to an enclosing object.
    case cycle
    /// A closure, an address or a lock: nothing to show.
    case opaque
    /// Read through `Mirror`. Capturing turns it into one of the kinds above.
    case mirrored
    /// Built without reflection metadata. Capturing it throws.
    case unreadable
  }

  package struct Field {
    package let name: Name
    package let layout: Layout
    /// False for a tuple element that has only a position.
    package let isLabelled: Bool
    let offset: Int
    /// For a weak reference, which only `Mirror` can load: its place among the children.
    let mirrorIndex: Int?
  }

  package struct Case {
    package let name: Name
    package let payload: Layout?
    let isIndirect: Bool
  }

  struct Details {
    var kind: Kind
    var type: Any.Type
    var operations: any TypeOperations.Type
    var container: (any StandardContainer.Type)?
    var name: Name
    var size: Int
    var stride: Int
    var alignment: Int
    var isTrivial: Bool
    var isTuple: Bool
    var exclusions: Immortal<Exclusions>?
    var fields: BorrowedArray<Field> = BorrowedArray()
    var cases: BorrowedArray<Case> = BorrowedArray()
    var element: Layout?
    var key: Layout?
    var idField: Int?
    var isIdentifiable: Bool = false
    var traits: Traits = []
    /// Whether a field of its own that may hold a reference is ignored.
    var ignoresReference: Bool = false
  }

  /// What a value of the type may have in it, at any depth.
  struct Traits: OptionSet {
    let rawValue: UInt8

    static var reference: Traits { Traits(rawValue: 1) }
    static var weakReference: Traits { Traits(rawValue: 2) }
    /// A closure or an ignored field, either of which may keep an object alive.
    static var hiddenReference: Traits { Traits(rawValue: 4) }
  }

  let storage: Immortal<Details>

  var details: Details {
    _read { yield storage.value }
    nonmutating _modify { yield &storage.value }
  }

  /// The layout of `type`, without the fields that `exclusions` leaves out.
  package static func of(_ type: Any.Type, without exclusions: Exclusions? = nil) -> Layout {
    LayoutBuilder.shared { $0.layout(of: type, without: exclusions) }
  }

  package var kind: Kind { details.kind }
  package var type: Any.Type { details.type }
  /// The type's name without its module.
  package var name: Name { details.name }
  package var fields: BorrowedArray<Field> { details.fields }
  package var cases: BorrowedArray<Case> { details.cases }
  /// An optional's wrapped type, a collection's element, or a dictionary's value.
  package var element: Layout? { details.element }
  package var key: Layout? { details.key }
  package var isTuple: Bool { details.isTuple }
  /// Whether a copy of such a value might change later. The value itself decides whether it does.
  package var mayHoldReference: Bool { traits.contains(.reference) }

  var traits: Traits { details.traits }
  var size: Int { details.size }
  var metadata: TypeMetadata { TypeMetadata(type) }
  var operations: any TypeOperations.Type { details.operations }
  var exclusions: Exclusions? { details.exclusions?.value }

  /// Whether a dictionary is written as a JSON object, and not as pairs.
  package var hasPlainKeys: Bool {
    let kind = key?.kind
    return kind == .leaf(.string) || kind == .leaf(.signed) || kind == .leaf(.unsigned)
  }

  /// The layout inside any optionals.
  package var unwrapped: Layout { kind == .optional ? element?.unwrapped ?? self : self }

  /// Whether both are records of one name, which may yet differ in their fields: a custom mirror's
  /// can vary, and a recorded state's may be an older version's.
  func isRecord(like other: Layout) -> Bool {
    name == other.name && [kind, other.kind].allSatisfy { $0 == .record || $0 == .object }
  }

  /// Whether the type is `other`'s, or a subclass of it.
  package func isKind(of other: Layout) -> Bool {
    sequence(first: metadata, next: \.superclass).contains { $0.type == other.type }
  }

  package func indexOfField(named name: String) -> Int? {
    fields.firstIndex { $0.name.string == name }
  }
}
