/// What can be wrong with input.
package enum Fault: Error, Equatable, Codable, CustomStringConvertible {
  case syntax(SyntaxFault)
  case unreadable(String)
  case tooLarge
  case cutOff
  case unfinishedRecord
  /// With the types of the records that `decode` skipped.
  case noActions(skipped: [String])
  case systemLogOutput
  case hiddenText(SyntaxFault)
  case joinedExport
  case malformedExport(String)
  case format(FormatFault)
  case secondHeader

  case gap(expected: Int, found: Int)
  case missingBeginning(firstSequenceNumber: Int)
  case misplacedCheckpoint(after: Int, lastSequenceNumber: Int)
  case unencodable(String)
  case incompleteAction(Obstacle)
  case stopped(String)
  case changesStop(String)
  case redacted
  case missingTime
  case unreadKey(String)
  case keyTakenAsValue(String)
  case defaultedField(String)
  case undecodable(path: String, cause: String)
  case keptInitial(cause: String)
  case standIn(type: String, cause: String)
  case malformedExpectation(String)

  var isStandIn: Bool { if case .standIn = self { true } else { false } }
  var isArchive: Bool { if case .syntax(.archive) = self { true } else { false } }

  package var description: String {
    switch self {
    case .syntax(let fault): fault.description
    case .unreadable(let cause): cause
    case .tooLarge: "this record is larger than the limit of \(LogFormat.largestRecord >> 20) MiB"
    case .cutOff: "the log is cut off here; the whole records before this point were read"
    case .unfinishedRecord: "this record breaks off and another begins; mend or delete the line"
    case .noActions(let skipped):
      "the log holds no actions"
        + (skipped.isEmpty
          ? "" : ", since decode skips " + skipped.prefix(5).joined(separator: ", "))
    case .systemLogOutput:
      "this is the output of 'log show', which has each message under \"eventMessage\"; take them out: "
        + "jq -r '.. | .eventMessage? // empty' FILE | refold replay -"
    case .hiddenText(let fault):
      fault.description
        + " (if the app really had this text, write its '<' as \\u003c)"
    case .joinedExport: "a Redux DevTools export must be all that is in its file"
    case .malformedExport(let cause): "this Redux DevTools export is damaged: \(cause)"
    case .format(let fault): fault.description
    case .secondHeader:
      "a header can only be the first record, or begin the next part of its session; remove what is before it, or split joined logs here"

    case .gap(let expected, let found):
      "expected seq \(expected) but found \(found): "
        + (found > expected ? "records are missing" : "records are repeated or out of order")
    case .missingBeginning(let first):
      "the log starts at seq \(first), so its beginning is missing; give the state it starts "
        + "from with --initial"
    case .misplacedCheckpoint(let after, let last):
      "this record is of the state after seq \(after), but it follows seq \(last)"
    case .unencodable(let cause):
      "the app could not encode this action (\(cause)), so later states cannot be trusted"
    case .incompleteAction(let obstacle): "this action cannot be replayed: \(obstacle)"
    case .stopped(let cause): "the recorder stopped here (\(cause)); the app went on"
    case .changesStop(let cause): "the log has no state and no changes from here on: \(cause)"
    case .redacted: "this log was redacted, so it may not replay as the app ran"
    case .missingTime:
      "this record has no 'time', so the reducer's 'now' is the last time given, or 2001-01-01"
    case .unreadKey(let path): "the key '\(path)' is never read"
    case .keyTakenAsValue(let key):
      "'\(key)' is taken as the action's value, which has no label to check it against; "
        + "\"payload\", or a label in the case, would confirm that"
    case .defaultedField(let path): "the state has no '\(path)'; an older app may have written it"
    case .undecodable(let path, let cause): path.isEmpty ? cause : "\(path): \(cause)"
    case .keptInitial(let cause):
      "the replay starts with the initial state's value here, and not the app's: \(cause)"
    case .standIn(let type, let cause):
      "\(type) is replayed as a stand-in with its domain, code and description: \(cause)"
    case .malformedExpectation(let cause): "not an expectation that Refold wrote: \(cause)"
    }
  }
}
