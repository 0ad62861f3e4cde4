/// Where a platform keeps what the others have in Foundation.
private let foundationAliases: [(alias: String, name: String)] = [
  ("FoundationEssentials.", "Foundation."), ("FoundationInternationalization.", "Foundation."),
  ("FoundationNetworking.", "Foundation."), ("CoreFoundation.CG", "Foundation.CG"),
  ("CoreGraphics.CG", "Foundation.CG"), ("__C.CG", "Foundation.CG"),
  ("__C.NSDecimal", "Foundation.Decimal"), ("__C.NS", "Foundation.NS"),
  ("__C._NS", "Foundation._NS"), ("Foundation.NSUnit", "Foundation.Unit"),
]

/// A type's name with its module, the same in every run and on every platform.
package func qualifiedName(of type: Any.Type) -> String {
  var name = withoutPrivateContexts(_typeName(type, qualified: true))
    .removing(from: "(extension in ", through: ":")
  // An Objective-C class has no module.
  if name.hasPrefix("NS"), !name.utf8.contains(UInt8(ascii: ".")) { name = "Foundation." + name }
  guard name.utf8.contains(where: { $0 == UInt8(ascii: "F") || $0 == UInt8(ascii: "C") }) else {
    return name
  }
  for (alias, replacement) in foundationAliases { name.replace(alias, with: replacement) }
  return name
}

/// The text without the addresses by which the runtime names the files of private types.
func withoutPrivateContexts(_ text: String) -> String {
  text.removing(from: "(unknown context at $", through: ".")
}

/// `Shop.List<Swift.Int>.Row` gives `List<Int>.Row`.
package func withoutModules(_ qualified: String) -> String {
  var (result, word, isAtStart) = ("", "", true)
  for character in qualified {
    if character.isLetter || character.isNumber || character == "_" {
      word.append(character)
      continue
    }
    let endsModule = character == "." && isAtStart && !word.isEmpty
    if !endsModule { result += word + String(character) }
    word = ""
    isAtStart = character != "."
  }
  return result + word
}

func shortName(of type: Any.Type) -> String {
  type == Decimal.self ? "Decimal" : _typeName(type, qualified: false)
}

/// Whether the type comes with Swift or the system, rather than from an app or a package.
func isOfToolchain(_ type: Any.Type) -> Bool { namesToolchainType(qualifiedName(of: type)) }

func namesToolchainType(_ qualifiedName: String) -> Bool {
  ["Swift.", "Foundation.", "__C."].contains(where: qualifiedName.hasPrefix)
}

/// Whether the type is a lock, or points to one. A lock holds no state of the app's.
func namesSystemLock(_ name: String) -> Bool {
  ["pthread_", "os_unfair_lock"].contains { name.firstRange(of: $0) != nil }
}

extension String {
  var removingGenericArguments: String {
    var depth = 0
    return replacing("->", with: "").filter { character in
      if character == "<" { depth += 1 }
      defer { if character == ">" { depth -= 1 } }
      return depth == 0
    }
  }

  /// The text without any stretch that begins with `start` and ends at the next `end`.
  fileprivate func removing(from start: String, through end: Character) -> String {
    guard utf8.contains(UInt8(ascii: "(")), let first = firstRange(of: start),
      let last = self[first.upperBound...].firstIndex(of: end)
    else { return self }
    return self[..<first.lowerBound]
      + String(self[last...].dropFirst()).removing(from: start, through: end)
  }
}
