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
    if case .leaf(let leaf) = plain.kind, leaf.family != .text, leaf != .json { return }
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
  /// Only there may observable models be read.
  let isOfMainThread: Bool = SystemThread.isMain

  init(state: MaskedValue, properties: [(name: Name, value: MaskedValue)]) {
    self.state = state
    self.properties = properties
  }

  func forEachValue(_ visit: (MaskedValue) -> Void) {
    visit(state)
    for property in properties { visit(property.value) }
  }

  func noteFailures(since previous: ObservedState?, in failures: inout [RecorderFailure]) {
    if self === previous { return }
    forEachValue { value in
      for obstacle in value.form.unrecorded
      where obstacle.cause != .leftOut && previous?.state.form.unrecorded.contains(obstacle) != true
      {
        failures.append(RecorderFailure(obstacle))
      }
      for path in value.leakedPaths { failures.append(.secretWasRecorded(path: path)) }
    }
  }
}

/// A computed value that is recorded beside the state.
struct RecordedProperty {
  let name: Name
  let layout: Layout
  let capture: (_ state: Slot, _ previous: Value?) -> RecordedForm

  init<State, Output>(_ name: String, read: @escaping (State) -> Output) {
    let layout = Layout.of(Output.self, .inApp(leavingOut: []))
    self.name = Name(name)
    self.layout = layout
    capture = { state, previous in
      layout.viewing(state.lend(to: read)) { RecordedForm(of: $0, after: previous) }
    }
  }
}

/// Captures the app's actions and states, and masks them. It runs the app's code, so no lock may be held around it.
struct Observer {
  private let secrets: Locked<Secrets>?

  init(secretNames: [String]) {
    let names = SecretNames(secretNames)
    secrets = names.isEmpty ? nil : Locked(Secrets(names: names))
  }

  /// - Parameter encoded: The action in the app's own format, which is left as it is.
  func body(of action: RecordedForm, encodedAs encoded: Data?) throws -> Session.Body {
    var form = action
    form.dropLargeParts()
    // Even where the form is not written, this learns the secrets that the state will hold.
    let masked = MaskedValue(form, isState: false, secrets: secrets)
    guard let encoded else { return .fields(masked) }
    let json = try RecordingFault.reading(encoded, JSONValue.init)
    secrets?.locked { secrets in
      _ = json.replacingTexts { text, _ in
        secrets.noteWrittenUnmasked(text)
        return nil
      }
    }
    return .encoded(json.description)
  }

  /// Returns `previous` itself where the state's bytes prove that it has not changed.
  func capture(_ live: Value, properties: [RecordedProperty], after previous: ObservedState?)
    throws(RecordingFault) -> ObservedState
  {
    if let previous, previous.isOfMainThread == SystemThread.isMain,
      previous.state.plain.isStill(live.shown)
    {
      return previous
    }
    let form = RecordedForm(of: live, after: previous?.state.plain)
    // A later state's size follows from its changes.
    if previous == nil { try RecordingFault.confirmFits(form) }
    let masked = MaskedValue(form, isState: true, after: previous?.state, secrets: secrets)
    let values = properties.enumerated().map { index, property in
      let earlier = previous?.properties[index].value
      let form = property.capture(live.slot, earlier?.plain)
      return (
        property.name,
        MaskedValue(form, named: property.name, isState: true, after: earlier, secrets: secrets)
      )
    }
    return ObservedState(state: masked, properties: values)
  }
}

extension LayoutOptions {
  static func inApp(leavingOut paths: [StatePath]) -> LayoutOptions {
    var options = LayoutOptions(leavingOut: paths)
    (options.purpose, options.isInApp) = (.recordingState, true)
    return options
  }
}
