/// A part of a value that cannot be rebuilt from a log, and what to do about it.
package struct Obstacle: Error, Equatable, CustomStringConvertible {
  package enum Cause: String {
    case closure = "a closure, an address or a key path"
    case lock = "guarded by a lock"
    case privateStorage = "a value whose storage is private to its library"
    case noMetadata = "a type that was built without reflection metadata"
    case objectInExistential = "an object inside an existential"
    case uncountedReference = "a weak or unowned reference to an object that the value does not own"
    case cycle = "in a cycle that no optional field of an object closes"
    case otherIDs = "a collection that would be rebuilt with other ids"
    case otherSharing = "a state whose objects are shared in another way than the initial state's"
    case customMirror = "a value whose mirror shows something other than it stores"
    case unnamedType = "of a type that cannot be found by its name"
  }

  /// Empty where whatever reports it knows the place.
  package var path: String = ""
  package let cause: Cause
  /// The type whose conformance would mend it.
  package let typeName: String

  package init(_ cause: Cause, mendedBy type: Any.Type) {
    self.cause = cause
    let unspecialized = qualifiedName(of: type).removingGenericArguments
    typeName = withoutModules(unspecialized)
  }

  package var description: String {
    (path.isEmpty ? "this" : "'\(path)'") + " cannot be rebuilt, as it is \(cause.rawValue); add: "
      + "extension \(typeName): Recordable { var recordedValue: <#Value#> { <#what to record#> }; "
      + "static func rebuilt(from value: <#Value#>) -> Self { <#make one#> } }"
  }
}

extension String {
  fileprivate var removingGenericArguments: String {
    var depth = 0
    return replacing("->", with: "").filter { character in
      if character == "<" { depth += 1 }
      defer { if character == ">" { depth -= 1 } }
      return depth == 0
    }
  }
}
