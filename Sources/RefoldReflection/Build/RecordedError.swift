/// Stands in for an error that cannot be rebuilt, with the same domain, code and descriptions.
package struct RecordedError: LocalizedError, CustomStringConvertible, CustomReflectable {
  /// What is recorded of every error, under `$error`.
  package struct Facts: Sendable {
    let domain: String
    let code: Int
    package var description: String
    package var localizedDescription: String?
  }

  private static let formKey: String = "RefoldRecordedForm"

  let facts: Facts
  /// The JSON that it was read from, which it is recorded as in turn. So it causes no divergence.
  let form: JSONValue

  package var description: String { facts.description }
  package var errorDescription: String? { facts.localizedDescription }
  package var customMirror: Mirror {
    Mirror(
      self, children: ["domain": facts.domain, "code": facts.code, "description": description])
  }
  // `NSError` is made from these two.
  package var _domain: String { facts.domain }
  package var _code: Int { facts.code }

  /// On Apple platforms a system error is made as an `NSError`, which casts to `URLError` and its like.
  package static func standIn(with facts: Facts, typeName: String, form: JSONValue) -> any Error {
    #if canImport(ObjectiveC)
      if ["Foundation.", "__C."].contains(where: typeName.hasPrefix) {
        let text = facts.localizedDescription ?? facts.description
        return NSError(
          domain: facts.domain, code: facts.code,
          userInfo: ["NSLocalizedDescription": text, formKey: form])
      }
    #endif
    return RecordedError(facts: facts, form: form)
  }

  /// The form that a stand-in was read from; `nil` for any other error.
  static func form(of error: any Error) -> JSONValue? {
    #if canImport(ObjectiveC)
      if let form = (error as NSError).userInfo[formKey] as? JSONValue { return form }
    #endif
    return (error as? RecordedError)?.form
  }

  /// Whether a type's values are made by casting an `NSError`.
  static func bridges(_ type: Any.Type) -> Bool {
    #if canImport(ObjectiveC)
      return type is any Error.Type && TypeMetadata(type).isOfSystem
        && (type is NSError.Type || TypeMetadata(type).soleProperty?.type is NSError.Type)
    #else
      return false
    #endif
  }

  /// Whether a stand-in can be where a value of this layout is.
  static func fits(_ layout: Layout) -> Bool {
    let blank = Facts(domain: "", code: 0, description: "", localizedDescription: nil)
    return bridges(layout.type)
      || layout.operations.cast(RecordedError(facts: blank, form: .null)) != nil
  }
}

extension RecordedError.Facts {
  init(of error: any Error) {
    // A private type's domain has an address in it.
    domain = withoutPrivateContexts(error._domain)
    code = error._code
    description = StandIn.withoutAddresses(withoutPrivateContexts(String(describing: error)))
    #if canImport(ObjectiveC)
      localizedDescription = withoutPrivateContexts((error as NSError).localizedDescription)
    #else
      localizedDescription = (error as? any LocalizedError)?.errorDescription
    #endif
  }
}
