/// Lists features. It is a job because a sample record is tried on the action's own `init(from:)`.
package struct FeaturesJob: Job {
  /// `nil` for all.
  let name: String?

  package init(name: String?) {
    self.name = name
  }

  package func run(in context: JobContext) throws -> [FeatureSummary] {
    let features = try name.map { [try context.features.named($0)] } ?? context.features
    return try features.map { feature in
      _ = try feature.stateLayout()
      context.breadcrumb.fileName = "a sample record for \(feature.name)"
      let catalog = ActionCatalog(of: feature)
      var summary = FeatureSummary(
        name: feature.name, stateType: feature.stateType, actionType: feature.actionType)
      summary.rules = feature.invariants.map { FeatureSummary.Item($0.name, $0.kind.rawValue) }
      summary.properties = feature.properties.map(\.name.string)
      summary.ignoredPaths = feature.ignoredPaths
      summary.actions = catalog.entries?.map {
        FeatureSummary.Item($0.name, catalog.sampleLine(for: $0))
      }
      return summary
    }
  }
}
