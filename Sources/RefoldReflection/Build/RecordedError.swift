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

  /// A system error is made as its own type where it can be, so that it casts to `URLError` and its like.
  package static func standIn(with facts: Facts, typeName: String, form: JSONValue) -> any Error {
    SystemError.make(named: typeName, from: facts, userInfo: [formKey: form])
      ?? RecordedError(facts: facts, form: form)
  }

  /// The form that a stand-in was read from; `nil` for any other error.
  static func form(of error: any Error) -> JSONValue? {
    (error as? RecordedError)?.form ?? SystemError.userInfo(of: error)[formKey] as? JSONValue
  }

  /// Whether a stand-in can be where a value of this layout is.
  static func fits(_ layout: Layout) -> Bool {
    let blank = Facts(domain: "", code: 0, description: "", localizedDescription: nil)
    return SystemError.isOne(layout.type)
      || layout.operations.cast(RecordedError(facts: blank, form: .null)) != nil
  }
}

extension RecordedError.Facts {
  /// - Parameter isDescribed: If not, its domain and code stand for its description.
  init(of error: any Error, isDescribed: Bool) {
    // A private type's domain has an address in it.
    domain = withoutPrivateContexts(error._domain)
    code = error._code
    description =
      isDescribed
      ? StandIn.withoutAddresses(withoutPrivateContexts(String(describing: error)))
      : "\(domain) \(code)"
    #if canImport(ObjectiveC)
      localizedDescription = withoutPrivateContexts((error as NSError).localizedDescription)
    #else
      localizedDescription =
        (error as? any LocalizedError)?.errorDescription ?? SystemError.userInfo(of: error)[
          SystemError.descriptionKey] as? String
    #endif
  }
}
