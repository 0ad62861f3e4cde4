/// An `NSError`, or a system type that only wraps one, as `URLError` does.
///
/// On Linux Refold does not link those types, so there it finds them by name and goes through their fields.
package enum SystemError {
  static let descriptionKey: String = "NSLocalizedDescription"

  static func isOne(_ type: Any.Type) -> Bool {
    TypeMetadata(type).isOfSystem && errorClass(in: type) != nil && type is any Error.Type
  }

  /// Empty for any other error.
  static func userInfo(of error: any Error) -> [String: Any] {
    guard isOne(type(of: error)) else { return [:] }
    #if canImport(ObjectiveC)
      return (error as NSError).userInfo
    #else
      let object =
        TypeMetadata(type(of: error)).isClass
        ? error : Mirror(reflecting: error).descendant(0) ?? error
      return Mirror(reflecting: object).descendant("_userInfo") as? [String: Any] ?? [:]
    #endif
  }

  /// The texts, URLs, numbers and errors in its user info. Its description is among its facts.
  static func plainUserInfo(of error: any Error) -> [String: Any] {
    userInfo(of: error).filter { key, value in
      key != descriptionKey
        && (value is String || value is URL || value is Int || value is any Error)
    }
  }

  /// `nil` unless the name is that of a system error.
  package static func make(
    named name: String, from facts: RecordedError.Facts, userInfo: [String: Any]
  ) -> (any Error)? {
    var userInfo = userInfo
    userInfo[descriptionKey] = facts.localizedDescription
    #if canImport(ObjectiveC)
      // It casts to whichever type has its domain.
      guard ["Foundation.", "__C."].contains(where: name.hasPrefix) else { return nil }
      return NSError(domain: facts.domain, code: facts.code, userInfo: userInfo)
    #else
      guard let type = TypeFinder.types(named: name).first, isOne(type),
        let errorClass = errorClass(in: type)
      else { return nil }
      let stored = LayoutBuilder.shared {
        $0.storedLayout(of: errorClass, LayoutOptions(for: .recordingAction))
      }
      let values: [String: Any] = [
        "domain": facts.domain, "code": facts.code, "userInfo": userInfo,
      ]
      return try? Layout.of(type).value(builtBy: { target in
        try stored.buildObject(in: target.unchecked) { index, slot in
          let field = stored.parts[index]
          guard let value = values[field.name.string], field.layout.store(value, in: slot) else {
            throw AssemblyError.invalid(type)
          }
        }
      }) as? any Error
    #endif
  }

  /// `NSError` or its subclass, if the type is that or stores nothing else.
  private static func errorClass(in type: Any.Type) -> Any.Type? {
    let metadata = TypeMetadata(type)
    let candidate =
      metadata.kind == .structure ? metadata.soleProperty.map { TypeMetadata($0.type) } : metadata
    return candidate?.isClass == true
      && candidate?.lineage.contains { StandIn.isNamed("NSError", $0.type) } == true
      ? candidate?.type : nil
  }
}
