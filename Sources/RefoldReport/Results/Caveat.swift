/// Something that makes a verdict on a log worth less than it seems.
package enum Caveat: Equatable, Codable {
  /// Records for which the feature's `decode` returned nil, counted by their types.
  case skipped([String: Int])
  case badRecords(count: Int)
  /// The first one, where the command does not count it as a failure.
  case divergence(step: Int, line: Int)
  case stopped(line: Int)
  case cutOff(line: Int)
  case redacted
  /// Errors of these types were replayed as stand-ins, which a cast in the reducer can tell apart.
  case standIns([String])
  /// Two evaluations of `initial` differ at these paths.
  case unsteadyInitialState([StatePath])
  /// The values at these paths can change with no diff to show it.
  case blindSpots([StatePath])

  /// False for one that leaves the rules, which are given the state itself, as good as ever.
  var weakensRules: Bool { if case .blindSpots = self { false } else { true } }
}
