import RefoldEngine

/// The features that the `refold` command ships with. The first is the default.
@MainActor
public var bundledFeatures: [any Replayable] {
  var observable: [any Replayable] = []
  if #available(macOS 14, iOS 17, *) { observable = [feedFeature] }
  return [transferFeature, appFeature, counterFeature, userFeature] + observable + [playerFeature]
}
