import RefoldReflection

/// Turns actions and states into JSON, with their secrets masked.
struct ValueWriter<State, Action> {
  /// The app's own format for actions, whose output is left as it is.
  private let encode: ((Action) throws -> Data)?
  private let actionLayout: Layout = .of(Action.self, for: .recordingAction)
  let stateLayout: Layout
  /// `nil` if nothing is masked.
  private let secrets: Locked<Secrets>?

  init(encode: ((Action) throws -> Data)?, secretNames: [String], unrecordedPaths: [StatePath]) {
    var options = LayoutOptions(leavingOut: unrecordedPaths)
    (options.purpose, options.isInApp) = (.recordingState, true)
    let names = SecretNames(secretNames)
    self.encode = encode
    self.stateLayout = .of(State.self, options)
    self.secrets = names.isEmpty ? nil : Locked(Secrets(names: names))
  }

  func write(_ action: Action) throws -> WrittenValue {
    var form = RecordedForm(of: action, as: actionLayout)
    form.dropLargeParts()
    // Even where the form is not written, this learns the secrets that the state will hold.
    let walk = secrets?.locked { MaskingWalk(masking: &form, isState: false, knowing: $0) }
    guard let encode else {
      return WrittenValue(
        json: form.json, maskedPaths: walk?.maskedPaths ?? [], obstacles: form.obstacles)
    }
    let json = try RecordingFault.reading(encode(action), JSONValue.init)
    secrets?.locked { secrets in
      _ = json.replacingTexts { text, _ in
        secrets.noteWrittenUnmasked(text)
        return nil
      }
    }
    return WrittenValue(json: json.description)
  }

  /// The state with its secrets masked, and the paths at which one had been written unmasked before.
  func write(_ state: State) throws -> (written: WrittenValue, leakedPaths: [String]) {
    var form = form(of: state)
    try RecordingFault.confirmFits(form)
    let walk = secrets?.locked { MaskingWalk(masking: &form, isState: true, knowing: $0) }
    let written = WrittenValue(
      json: form.markedJSON, maskedPaths: walk?.maskedPaths ?? [], obstacles: form.unrecorded)
    return (written, walk?.leakedPaths ?? [])
  }

  func form(of state: State) -> RecordedForm { RecordedForm(of: state, as: stateLayout) }
}
