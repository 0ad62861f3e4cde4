/// A log and how to read it, as a job refers to it.
package struct LogReference: Codable, Equatable {
  package enum Location: Codable, Equatable {
    case shared(SharedInput)
    /// A file that the job opens itself, or a session's files, which it joins.
    case files([String])
    /// A log that is in no file.
    case text(String, name: String)
  }

  package var location: Location
  /// Overrides the header's feature.
  package var feature: String?
  /// Overrides the header's state.
  package var initialState: SharedInput?
  /// For a log that leaves that open.
  package var dates: DateNumbers?
  package var skipsBadRecords: Bool = false
  /// Whether to read what the app recorded even where the reducer could be run.
  package var isRecorded: Bool = false

  package init(_ location: Location, feature: String? = nil) {
    self.location = location
    self.feature = feature
  }

  /// Another log, which is read in the same way.
  package func moved(to location: Location) -> LogReference {
    var other = self
    other.location = location
    return other
  }
}
