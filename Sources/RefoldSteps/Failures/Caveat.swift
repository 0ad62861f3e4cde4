/// Something that makes a verdict on a log worth less than it seems.
package enum Caveat: Equatable, Codable {
  /// Records for which the feature's `decode` returned nil, counted by their types.
  case skipped([String: Int])
  /// Actions that a store sends itself, counted by their names.
  case startUp([String: Int])
  /// So many actions of a Redux DevTools export were switched off in its monitor.
  case switchedOff(count: Int)
  case badRecords(count: Int)
  /// The first one, where the command does not count it as a failure.
  case divergence(step: Int, line: Int)
  case stopped(line: Int)
  case cutOff(line: Int)
  case redacted
  /// Secrets at these paths, of actions or of the state, were replaced.
  case masked([String])
  /// So many actions are missing before the header on this line.
  case gap(line: Int, count: Int)
  /// These monitors were not checked where the actions before are missing.
  case monitorsOff([String])
  /// The log is a later part of its session, with so many actions before it if it says.
  case laterPart(after: Int?)
  /// The app's recorded states leave out these parts, which have one cause and one remedy.
  case unrecorded([Obstacle])
  /// A part of the app's first state could not be rebuilt.
  case startNotRebuilt
  /// The log does not say what so many steps changed, from this one on.
  case unknownChanges(count: Int, firstStep: Int)
  /// The steps whose changes are on these lines ran while others did.
  case overlaps(lines: [Int])
  /// The app began the action on this line, and never finished it.
  case unfinishedAction(line: Int)
  /// The rules were given less than the app recorded, since not all of that could be made into the feature's types.
  case notRebuilt(cause: String)
  /// Errors of these types were replayed as stand-ins, which a cast in the reducer can tell apart.
  case standIns([String])
  /// Two evaluations of `initial` differ at these paths.
  case unsteadyInitialState([StatePath])
  /// The values at these paths can change with no diff to show it.
  case blindSpots([StatePath])

  /// One for each remedy, in the order of their paths.
  package static func all(forUnrecorded parts: some Sequence<Obstacle>) -> [Caveat] {
    Dictionary(grouping: parts.sorted { $0.path < $1.path }, by: \.explanation).values
      .sorted { $0[0].path < $1[0].path }.map(Caveat.unrecorded)
  }

  package var isDivergence: Bool { if case .divergence = self { true } else { false } }

  /// False for one that leaves the rules, which are given the state itself, as good as ever.
  package var weakensRules: Bool {
    switch self {
    case .blindSpots, .masked, .laterPart, .startUp: false
    default: true
    }
  }
}
