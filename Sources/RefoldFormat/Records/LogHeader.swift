/// The first record of a log, or of a later part of a session, apart from its state.
package struct LogHeader {
  enum Key: String, CaseIterable {
    case shrunk, feature, appVersion, actions, redacted, session, after, lost, automatic
    case dates, stateDates

    var isNeededToReplay: Bool { self != .appVersion && self != .session }
  }

  /// A fault, and how far along the record's tokens it is.
  package struct Misreading: Error {
    package let fault: FormatFault
    package let distance: Int
  }

  package private(set) var version: Int = LogFormat.version
  package var isShrunk: Bool = false
  package var feature: String?
  package var appVersion: String?
  /// Whether its actions were written by their stored fields.
  package var isByFields: Bool = false
  package var isRedacted: Bool = false
  package var session: String?
  /// The `seq` of the last action before this file, if that is a later part.
  package var after: Int?
  /// How many actions just before this part were never written.
  package var lostCount: Int?
  /// Whether the recorder wrote the state unasked, at the start of the app's run.
  package var isStateAutomatic: Bool = false
  /// What numbers mean where they stand for dates.
  package var dates: DateNumbers?
  /// The same for its own state, where that has come from elsewhere than the actions.
  package var stateDates: DateNumbers?
  package private(set) var hasState: Bool = false
  /// Whether it describes the app's types, so that the log can be read with none of the app's code.
  package private(set) var describesTypes: Bool = false
  /// What it has that this version does not know.
  private var others: JSONMembers = JSONMembers()

  package init() {}

  /// `nil` if the record is no header.
  package init?(_ record: JSONNode) throws(Misreading) {
    guard let written = record[.refold] else { return nil }
    guard let number = written.wholeNumber, (1...UInt64(LogFormat.version)).contains(number) else {
      let fault = FormatFault.newerFormat(found: written.compact, newest: LogFormat.version)
      throw Misreading(fault: fault, distance: 0)
    }
    version = Int(number)
    hasState = record[.state] != nil
    describesTypes = version > 2 && record[.typeOf] != nil
    for key in record.children {
      if let own = RecordKey(key), own == .refold || own == .state || own.isOfRecordingAlone {
        continue
      }
      guard let known = Key(rawValue: key.string) else {
        others[key.string] = JSONValue(key.value)
        continue
      }
      do {
        try read(key.value, as: known)
      } catch {
        throw Misreading(fault: error, distance: key.value - record)
      }
    }
  }

  private mutating func read(_ value: JSONNode, as key: Key) throws(FormatFault) {
    let (text, isTrue) = (value.isText ? value.string : nil, value.kind == .true)
    let count = value.wholeNumber.map { Int(min($0, LogFormat.largestCount)) }
    func dateNumbers() throws(FormatFault) -> DateNumbers {
      if let dates = DateNumbers(rawValue: text ?? value.compact) { return dates }
      throw .badDates
    }
    switch key {
    case .shrunk: isShrunk = isTrue
    case .feature where text == nil: throw .badFeature
    case .feature: feature = text
    case .appVersion: appVersion = text
    case .actions: isByFields = version > 1 && text == "fields"
    case .redacted: isRedacted = isTrue
    case .session: session = text
    case .after: after = count
    case .lost: lostCount = count
    case .automatic: isStateAutomatic = isTrue
    case .dates: dates = try dateNumbers()
    case .stateDates: stateDates = try dateNumbers()
    }
  }

  private func value(for key: Key) -> JSONValue? {
    switch key {
    case .shrunk: isShrunk ? .bool(true) : nil
    case .feature: feature.map(JSONValue.string)
    case .appVersion: appVersion.map(JSONValue.string)
    case .actions: isByFields ? .string("fields") : nil
    case .redacted: isRedacted ? .bool(true) : nil
    case .session: session.map(JSONValue.string)
    case .after: after.map { .number(String($0)) }
    case .lost: lostCount.map { .number(String($0)) }
    case .automatic: isStateAutomatic ? .bool(true) : nil
    case .dates: dates.map { .string($0.rawValue) }
    case .stateDates: stateDates.map { .string($0.rawValue) }
    }
  }

  /// Whether the log may say what its steps changed: the recorder wrote it, or it was made from one that it did.
  package var mayHaveChanges: Bool { version > 2 && session != nil }

  /// All but its version and its state.
  var members: JSONMembers {
    let known = Key.allCases.compactMap { key in value(for: key).map { (key.rawValue, $0) } }
    return JSONMembers(known + others.map { ($0.key, $0.value) })
  }

  /// Whether a later header may begin the next part of the log that `first` begins.
  package func mayContinue(_ first: LogHeader) -> Bool {
    hasState && feature == first.feature && session == first.session
      && (session == nil) == (after == nil)
  }
}
