/// What a feature declares, for listing.
package struct FeatureSummary: Codable {
  /// A name and one fact: a rule's kind, or a sample record for an action.
  package struct Item: Codable {
    package let name: String
    package let detail: String?

    package init(_ name: String, _ detail: String?) {
      self.name = name
      self.detail = detail
    }
  }

  package let name: String
  package let stateType: String
  package let actionType: String
  package var rules: [Item] = []
  package var properties: [String] = []
  package var ignoredPaths: [String] = []
  /// `nil` where the action's type does not list them.
  package var actions: [Item]?

  package init(name: String, stateType: Any.Type, actionType: Any.Type) {
    self.name = name
    self.stateType = "\(stateType)"
    self.actionType = "\(actionType)"
  }
}
