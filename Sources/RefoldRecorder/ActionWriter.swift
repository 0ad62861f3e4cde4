import RefoldReflection

/// One of the ways in which an action becomes JSON.
enum ActionWriter<Action> {
  case encoded((Action) throws -> Data)
  case byFields(Layout)

  init() {
    guard Action.self is any Encodable.Type else {
      self = .byFields(.of(Action.self, for: .recordingAction))
      return
    }
    let encoder = LogFormat.makeEncoder()
    self = .encoded { try ($0 as? any Encodable).map { try encoder.encode($0) } ?? Data() }
  }

  var isByFields: Bool { if case .byFields = self { true } else { false } }

  /// The action on one line.
  func json(of action: Action) throws -> String {
    switch self {
    case .encoded(let encode):
      return try checked(Array(encode(action)))
    case .byFields(let layout):
      let form = RecordedForm(of: action, as: layout)
      if let obstacle = form.obstacles.first { throw obstacle }
      return try withinLimits(form.json)
    }
  }
}

/// Throws for JSON that a replay would refuse as too large or too deep.
func withinLimits(_ json: String) throws -> String {
  guard json.utf8.count >= LogFormat.deepestNesting else { return json }
  return try checked(Array(json.utf8))
}

/// Puts JSON on one line. `JSONEncoder` writes `Decimal.nan` as something that is no JSON.
private func checked(_ json: [UInt8]) throws -> String {
  // A record has a few members and one level of its own.
  guard json.count < LogFormat.largestRecord - 4096 else { throw RecordTooLarge() }
  let text = ByteBuffer(capacity: json.count)
  text.append(contentsOf: json)
  var tape = PlainList<Token>()
  try Tokenizer.readDocument(
    text.zeroTerminated(), onto: &tape, deepestNesting: LogFormat.deepestNesting - 1)
  return withExtendedLifetime(text) { JSONNode(at: 0, on: tape, of: text.bytes).compact }
}

struct RecordTooLarge: Error {}
