/// Finds the types of this program by the names that logs give them.
///
/// The name is untrusted, so it never reaches the runtime's demangler: it only picks among the
/// types that the program has.
package enum TypeFinder {
  private static let deepestArguments: Int = 8
  private static let mostRemembered: Int = 1000
  private static let found: Locked<[String: [Any.Type]]> = Locked([:])

  /// Types whose descriptors have other names, or that have none.
  private static let known: [String: Any.Type] = Dictionary(
    uniqueKeysWithValues: [Any.self, (any Error).self, Void.self, Decimal.self].map {
      (qualifiedName(of: $0), $0)
    })

  /// The types of exactly this name, or failing that those in a module of another name.
  package static func types(named name: String) -> [Any.Type] {
    if let types = found.locked({ $0[name] }) { return types }
    let types = types(named: name[...], depth: 0)
    found.locked { if $0.count < mostRemembered { $0[name] = types } }
    return types
  }

  private static func types(named name: Substring, depth: Int) -> [Any.Type] {
    if let type = known[String(name)] { return [type] }
    guard depth <= deepestArguments, let (ownName, argumentNames) = parts(of: name) else {
      return []
    }
    var arguments: [Any.Type] = []
    for argumentName in argumentNames {
      let found = types(named: argumentName, depth: depth + 1)
      guard found.count == 1, TypeMetadata(found[0]).isCopyable else { return [] }
      arguments += found
    }
    // Each image that uses a C struct describes it, and all those are one type.
    var seen: Set<ObjectIdentifier> = []
    let candidates = TypeDescriptor.all(named: ownName).compactMap { $0.type(with: arguments) }
      .filter { seen.insert(ObjectIdentifier($0)).inserted }
    let exact = candidates.filter { qualifiedName(of: $0) == name }
    guard exact.isEmpty else { return exact }
    let local = withoutModules(String(name))
    return candidates.filter { withoutModules(qualifiedName(of: $0)) == local }
  }

  /// `Shop.List<Swift.Int>.Row` gives `Row` and `Swift.Int`.
  private static func parts(of name: Substring) -> (ownName: String, arguments: [Substring])? {
    var (ownName, arguments) = ("", [Substring]())
    var (depth, argumentStart) = (0, name.startIndex)
    for index in name.indices {
      switch (name[index], depth) {
      case (".", 0):
        ownName = ""
      case ("<", _):
        depth += 1
        if depth == 1 { argumentStart = name.index(after: index) }
      case (",", 1), (">", 1):
        arguments.append(name[argumentStart..<index].drop { $0 == " " })
        argumentStart = name.index(after: index)
        if name[index] == ">" { depth = 0 }
      case (">", _):
        depth -= 1
      case (let character, 0):
        ownName.append(character)
      default:
        break
      }
    }
    return depth == 0 ? (ownName, arguments) : nil
  }
}
