import RefoldReflection

/// An action, a state or a property's value as it goes into a log.
struct MaskedValue {
  /// With its secrets masked.
  private(set) var form: RecordedForm
  /// As it was captured.
  let plain: Value
  private(set) var maskedPaths: [String] = []
  /// Where it has a secret that an action carried unmasked.
  private(set) var leakedPaths: [String] = []

  /// - Parameter secrets: `nil` if nothing is masked.
  init(
    _ form: RecordedForm, named name: Name? = nil, isState: Bool, after earlier: MaskedValue? = nil,
    secrets: Locked<Secrets>?
  ) {
    self.form = form
    plain = form.value
    let earlier = earlier.map { (plain: $0.plain, masked: $0.form.value) }
    secrets?.locked {
      let walk = MaskingWalk(
        masking: &self.form, named: name, isState: isState, after: earlier, knowing: $0)
      (maskedPaths, leakedPaths) = (walk.maskedPaths, walk.leakedPaths)
    }
  }
}

/// The app's state and properties at one moment. It never changes, and keeps none of the app's objects alive.
final class ObservedState {
  let state: MaskedValue
  let properties: [(name: Name, value: MaskedValue)]

  init(state: MaskedValue, properties: [(name: Name, value: MaskedValue)]) {
    self.state = state
    self.properties = properties
  }

  var values: [MaskedValue] { [state] + properties.map(\.value) }
}

/// Captures the app's actions and states. It runs the app's code, so no lock may be held around it.
struct Observer<State, Action> {
  struct Property {
    let name: Name
    let layout: Layout
    let capture: (State, _ previous: Value?) -> RecordedForm

    init<Result>(_ name: String, read: @escaping (State) -> Result) {
      let layout = Layout.of(Result.self, .inApp(leavingOut: []))
      self.name = Name(name)
      self.layout = layout
      capture = { state, previous in
        layout.viewing(read(state)) { RecordedForm(of: $0, after: previous) }
      }
    }
  }

  let stateLayout: Layout
  let actionLayout: Layout = .of(Action.self, for: .recordingAction)
  /// The app's own format for actions, whose output is left as it is.
  private let encode: ((Action) throws -> Data)?
  private let secrets: Locked<Secrets>?

  init(encode: ((Action) throws -> Data)?, secretNames: [String], unrecordedPaths: [StatePath]) {
    let names = SecretNames(secretNames)
    self.encode = encode
    self.stateLayout = .of(State.self, .inApp(leavingOut: unrecordedPaths))
    self.secrets = names.isEmpty ? nil : Locked(Secrets(names: names))
  }

  func capture(_ action: Action) throws -> Session.Body {
    var form = RecordedForm(of: action, as: actionLayout)
    form.dropLargeParts()
    // Even where the form is not written, this learns the secrets that the state will hold.
    let masked = MaskedValue(form, isState: false, secrets: secrets)
    guard let encode else { return .fields(masked) }
    let json = try RecordingFault.reading(encode(action), JSONValue.init)
    secrets?.locked { secrets in
      _ = json.replacingTexts { text, _ in
        secrets.noteWrittenUnmasked(text)
        return nil
      }
    }
    return .encoded(json.description)
  }

  /// Returns `previous` itself where the state's bytes prove that it has not changed.
  func capture(_ state: State, properties: [Property], after previous: ObservedState?)
    throws(RecordingFault) -> ObservedState
  {
    if let previous, stateLayout.viewing(state, { previous.state.plain.isUntouched(in: $0.shown) })
    {
      return previous
    }
    let form = stateLayout.viewing(state) { RecordedForm(of: $0, after: previous?.state.plain) }
    // A later state's size follows from its changes.
    if previous == nil { try RecordingFault.confirmFits(form) }
    let masked = MaskedValue(form, isState: true, after: previous?.state, secrets: secrets)
    let values = properties.enumerated().map { index, property in
      let earlier = previous?.properties[index].value
      let form = property.capture(state, earlier?.plain)
      return (
        property.name,
        MaskedValue(form, named: property.name, isState: true, after: earlier, secrets: secrets)
      )
    }
    return ObservedState(state: masked, properties: values)
  }

  /// Whether a change to a copy of the state could reach the app's own.
  func sharesObject(in state: State) -> Bool {
    RecordedForm(of: state, as: stateLayout).sharesObject
  }
}

extension LayoutOptions {
  fileprivate static func inApp(leavingOut paths: [StatePath]) -> LayoutOptions {
    var options = LayoutOptions(leavingOut: paths)
    (options.purpose, options.isInApp) = (.recordingState, true)
    return options
  }
}
