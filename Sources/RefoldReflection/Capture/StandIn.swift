/// What is shown of a standard value whose own fields say too little, or too much.
struct StandIn {
  /// Past this many indices, an `IndexSet` is shown by its ranges.
  private static let mostIndices: Int = 10_000

  let value: Any
  let type: Any.Type

  init<Content>(_ value: Content) {
    self.value = value
    self.type = Content.self
  }

  /// Whether a type with no mirror of its own is to be read here.
  static func applies(to type: Any.Type) -> Bool {
    guard isOfToolchain(type) || TypeMetadata(type).isSystemClass else { return false }
    return type is any SIMD.Type || type is any Summarized.Type || type is AnyKeyPath.Type
      || type == ObjectIdentifier.self || isNamed("CharacterSet", type)
      || hasHiddenStorage(TypeMetadata(type))
  }

  /// - Parameter type: The subject's own, which a cast would lose for an `AnyHashable`.
  static func value(for subject: Any, ofType type: Any.Type, numbering: Numbering) -> StandIn? {
    if type == AnyHashable.self { return (subject as? AnyHashable).map { StandIn($0.base as Any) } }
    if type == ObjectIdentifier.self, let identifier = subject as? ObjectIdentifier {
      return StandIn(Symbol(description: "ObjectIdentifier(#\(numbering.number(of: identifier)))"))
    }
    if isNamed("CharacterSet", type) { return characters(in: subject, numbering: numbering) }
    if isNamed("IndexSet", type), let indices = subject as? any Collection<Int>,
      indices.count <= mostIndices
    {
      return StandIn(Set(indices))
    }
    return TypeMetadata(type).isSystemClass && !(type is any CustomReflectable.Type)
      ? description(of: subject) : nil
  }

  /// What is shown under the name `value`.
  static func summary(of subject: Any) -> Any? {
    func scalars<Vector: SIMD>(of vector: Vector) -> Any { vector.indices.map { vector[$0] } }
    if let vector = subject as? any SIMD { return scalars(of: vector) }
    if let summarized = subject as? any Summarized { return summarized.summary }
    guard TypeMetadata(Swift.type(of: subject)).isEnumWithoutCaseNames else { return nil }
    return (subject as? any RawRepresentable)?.rawValue
  }

  /// What to show of an `unowned` reference that must not be loaded; `nil` if it can be.
  static func symbol(forUnownedAt address: UnsafeRawPointer) -> Any? {
    guard let object = address.read(as: UnsafeRawPointer?.self) else { return nil }
    // An Objective-C object is held through a marked box.
    guard Int(bitPattern: object) & 1 == 0 else { return PartialSymbol(description: "<unowned>") }
    // Its memory lasts as long as the unowned reference does, and no weak one can be made to the dead.
    return Unmanaged<AnyObject>.fromOpaque(object)._withUnsafeGuaranteedRef { candidate in
      weak var survivor: AnyObject?
      survivor = candidate
      return survivor == nil ? Symbol(description: "<deallocated>") : nil
    }
  }

  static func isNamed(_ name: String, _ type: Any.Type) -> Bool {
    qualifiedName(of: type) == "Foundation." + name
  }

  /// `a-c x U+00A0`, from the bitmap that a character set encodes itself as.
  static func characters(in set: Any, numbering: Numbering) -> StandIn? {
    guard let key = set as? AnyHashable, let encodable = set as? any Encodable else { return nil }
    if let known = numbering.spellings[key] { return StandIn(known) }
    guard let json = try? JSONEncoder().encode(encodable),
      let bitmap = (try? JSONDecoder().decode([String: Data].self, from: json))?["bitmap"]
    else { return nil }
    let text = CharacterRanges(bitmap: Array(bitmap)).description
    numbering.spellings[key] = text
    return StandIn(text)
  }
}
