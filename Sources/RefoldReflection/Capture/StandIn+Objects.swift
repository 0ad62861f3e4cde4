/// Key paths and Foundation's classes.
///
/// On Linux Refold does not link those classes, so they are known by their names and their bridging.
extension StandIn {
  private static let boxNames: Set<String> = [
    "NSString", "NSNumber", "NSDecimalNumber", "NSURL", "NSData", "NSUUID", "NSDate", "NSNull",
  ]

  /// Whether a class keeps its content where reflection does not reach.
  static func hasHiddenStorage(_ metadata: TypeMetadata) -> Bool {
    guard metadata.isSystemClass else { return false }
    return boxName(of: metadata) != nil
      || metadata.storedProperties?.contains { shortName(of: $0.type) == "_CFInfo" } == true
  }

  /// The value of an object that is only a box for one.
  static func value(inBox object: Any, numbering: Numbering) -> StandIn? {
    if let keyPath = object as? AnyKeyPath { return symbol(for: keyPath, numbering: numbering) }
    let metadata = TypeMetadata(Swift.type(of: object))
    switch metadata.isSystemClass ? boxName(of: metadata) : nil {
    case "NSString": return (object as? String).map(StandIn.init)
    case "NSDecimalNumber": return (object as? Decimal).map(StandIn.init)
    case "NSNumber": return number(in: object)
    case "NSURL": return (object as? URL).map(StandIn.init)
    case "NSData": return (object as? Data).map(StandIn.init)
    case "NSUUID": return (object as? UUID).map(StandIn.init)
    case "NSDate": return (object as? Date).map(StandIn.init)
    case "NSNull": return StandIn(Never?.none)
    default: return nil
    }
  }

  /// As `value(inBox:)`, for an object in an existential, with whether a replay must box the value again.
  static func recorded(inBox object: Any, numbering: Numbering) -> (
    content: StandIn, isBoxNeeded: Bool
  )? {
    let lineage = TypeMetadata(Swift.type(of: object)).lineage.filter(\.isSystemClass).map {
      shortName(of: $0.type)
    }
    if lineage.contains("NSArray") { return (object as? [Any]).map { (StandIn($0), false) } }
    if lineage.contains("NSDictionary") {
      return (object as? [String: Any]).map { (StandIn($0), false) }
    }
    guard let content = value(inBox: object, numbering: numbering) else { return nil }
    return lineage.contains("NSNumber") || lineage.contains("NSNull")
      ? (StandIn(content.value as Any), true) : (content, false)
  }

  /// Any other system object says what it is only in its description.
  static func description(of object: Any) -> StandIn {
    #if canImport(ObjectiveC)
      if object is any NSLocking { return StandIn(Symbol(description: "<lock>")) }
      if let error = object as? NSError {
        return StandIn((domain: error.domain, code: error.code, userInfo: error.userInfo))
      }
    #endif
    let text = String(describing: object).replacing("\n    ", with: " ").replacing("\n", with: " ")
    let steady = withoutAddresses(text)
    return steady == text
      ? StandIn(Symbol(description: text)) : StandIn(PartialSymbol(description: steady))
  }

  private static func boxName(of metadata: TypeMetadata) -> String? {
    metadata.lineage.lazy.map { shortName(of: $0.type) }.first(where: boxNames.contains)
  }

  private static func number(in box: Any) -> StandIn? {
    if shortName(of: Swift.type(of: box)).hasSuffix("Boolean") {
      return (box as? Bool).map(StandIn.init)
    }
    if let integer = box as? Int { return StandIn(integer) }
    if let integer = box as? UInt64 { return StandIn(integer) }
    return StandIn(box as? Double ?? .nan)
  }

  /// The runtime can name stored properties. It has only an address for a computed one, and does not
  /// show a subscript's arguments.
  private static func symbol(for keyPath: AnyKeyPath, numbering: Numbering) -> StandIn {
    let text = numbering.spellings[keyPath] ?? withoutAddresses(String(describing: keyPath))
    numbering.spellings[keyPath] = text
    guard [".<", ".subscript("].contains(where: { text.firstRange(of: $0) != nil }) else {
      return StandIn(Symbol(description: text))
    }
    return StandIn(PartialSymbol(description: "\(text) #\(numbering.number(of: keyPath))"))
  }

  static func withoutAddresses(_ text: String) -> String {
    let parts = text.split(separator: " 0x", omittingEmptySubsequences: false)
    return parts.dropFirst().reduce(String(parts[0])) { result, part in
      let digits = part.prefix(while: \.isHexDigit)
      return result + (digits.count >= 8 ? part.dropFirst(digits.count) : " 0x" + part)
    }
  }
}
