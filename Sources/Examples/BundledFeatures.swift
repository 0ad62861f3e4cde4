import RefoldEngine

/// The features that the `refold` command ships with. The first is the default.
@MainActor
public var bundledFeatures: [any Replayable] {
  [transferFeature, appFeature, counterFeature, userFeature, feedFeature, playerFeature]
}
