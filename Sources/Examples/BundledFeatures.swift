import RefoldEngine

/// The features that the `refold` command ships with. The first is the default.
@MainActor
public var bundledFeatures: [any Replayable] {
  var observable: [any Replayable] = []
  if #available(macOS 14, iOS 17, *) { observable = [feedFeature.bundled] }
  return [transferFeature.bundled, appFeature.bundled, counterFeature.bundled, userFeature.bundled]
    + observable + [playerFeature.bundled]
}
