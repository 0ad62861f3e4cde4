import RefoldReflection

/// Turns actions and states into JSON, with their secrets masked.
struct ValueWriter<State, Action> {
  enum Method {
    case byFields
    case encodable(JSONEncoder)
    /// The app's own `encode`, whose output is left as it is.
    case custom((Action) throws -> Data)

    static var natural: Method {
      Action.self is any Encodable.Type ? .encodable(LogFormat.makeEncoder()) : .byFields
    }
  }

  private let method: Method
  private let actionLayout: Layout = .of(Action.self, for: .recordingAction)
  /// `nil` if nothing is masked.
  private let secrets: Locked<Secrets>?

  init(_ method: Method, secretNames: [String]) {
    let names = SecretNames(secretNames)
    self.method = method
    self.secrets = names.isEmpty ? nil : Locked(Secrets(names: names))
  }

  var isByFields: Bool { if case .byFields = method { true } else { false } }

  func write(_ action: Action) throws -> WrittenValue {
    switch method {
    case .byFields:
      var form = RecordedForm(of: action, as: actionLayout)
      if let obstacle = form.obstacles.first { throw obstacle }
      let paths = secrets?.locked { secrets in
        let walk = MaskingWalk(masking: &form, isState: false, knowing: secrets)
        for (text, mask) in walk.texts where mask == nil {
          secrets.noteWrittenUnmasked(text)
        }
        return walk.maskedPaths
      }
      let json = form.json
      try RecordingFault.confirmFits(json)
      return WrittenValue(json: json, maskedPaths: paths ?? [])
    case .encodable(let encoder):
      let data = try (action as? any Encodable).map { try encoder.encode($0) }
      return try write(encoded: data ?? Data(), of: action, isMasked: true)
    case .custom(let encode):
      return try write(encoded: encode(action), of: action, isMasked: false)
    }
  }

  /// The state with its secrets masked, and the paths at which one had been written unmasked before.
  func write(_ state: State) throws -> (written: WrittenValue, leakedPaths: [String]) {
    var form = form(of: state)
    if form.value.kind == .opaque, let obstacle = form.obstacles.first { throw obstacle }
    let walk = secrets?.locked { MaskingWalk(masking: &form, isState: true, knowing: $0) }
    let json = form.markedJSON
    try RecordingFault.confirmFits(json)
    return (WrittenValue(json: json, maskedPaths: walk?.maskedPaths ?? []), walk?.leakedPaths ?? [])
  }

  func form(of state: State) -> RecordedForm {
    RecordedForm(of: state, as: .of(State.self, for: .recordingState))
  }

  /// JSON does not tell a `String` from a case's name or a date, so the action itself says which is which.
  private func write(encoded data: Data, of action: Action, isMasked: Bool) throws -> WrittenValue {
    let text = try RecordingFault.reading(data, JSONValue.init)
    guard let secrets else { return WrittenValue(json: text.description) }
    var form = RecordedForm(of: action, as: actionLayout)
    return secrets.locked { secrets in
      let walk = MaskingWalk(masking: &form, isState: false, knowing: secrets)
      let texts = Dictionary(walk.texts) { $0 ?? $1 }
      var paths = isMasked ? walk.maskedPaths : []
      let lookalikes = secretsWithLookalikes(in: text, foundBy: walk, knowing: secrets)
      let json = text.replacingTexts { text, keys in
        // A key is masked only where it is a dictionary's, and not a name that a secret happens to spell.
        guard let keys else { return isMasked ? walk.maskedKeys[text] : nil }
        if lookalikes.contains(text), !secrets.isSecret(innermostOf: keys) { return nil }
        var written = texts[text].map { $0 ?? text }
        if isMasked, written == text, !text.isEmpty, let key = keys.last,
          secrets.isSecret(key: key)
        {
          // Only its coding key says that it is a secret.
          let path = keys.filter { $0 != "_0" }.joined(separator: ".")
          written = secrets.mask(for: text, at: path)
          paths.append(path)
        } else if written == nil, !secrets.masks.knows(text) {
          // An `encode(to:)` may have put a secret inside a longer text.
          written = secrets.masks.maskingCopies(in: text)
        }
        guard isMasked, let written, written != text else {
          secrets.noteWrittenUnmasked(text)
          return nil
        }
        return written
      }
      return WrittenValue(json: json.description, maskedPaths: paths)
    }
  }

  /// The secrets that the JSON holds under a telling key, and again as something that is no `String`, such
  /// as an enum's raw value. Masking that too would make the action unreadable.
  private func secretsWithLookalikes(
    in json: JSONValue, foundBy walk: MaskingWalk, knowing secrets: Secrets
  )
    -> Set<String>
  {
    if walk.maskedPaths.isEmpty { return [] }
    var surplus = Dictionary(walk.texts.map { ($0.original, -1) }, uniquingKeysWith: +)
    var named: Set<String> = []
    _ = json.replacingTexts { text, keys in
      guard let keys else { return nil }
      surplus[text]? += 1
      if secrets.isSecret(innermostOf: keys) { named.insert(text) }
      return nil
    }
    return named.filter { surplus[$0, default: 0] > 0 && !Masks.isLong($0) }
  }
}

extension Secrets {
  /// Whether the last of the keys that is more than a position, as `_0` is, names a secret.
  fileprivate func isSecret(innermostOf keys: [String]) -> Bool {
    let key = keys.last { !$0.hasPrefix("_") || Int($0.dropFirst()) == nil }
    return key.map(isSecret(key:)) ?? false
  }
}
