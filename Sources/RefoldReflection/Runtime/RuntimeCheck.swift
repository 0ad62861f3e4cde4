/// Guards against a runtime whose metadata is not laid out as `TypeMetadata` expects.
enum RuntimeCheck {
  /// Whether probe values read through `TypeMetadata` are what `Mirror` says they are.
  static let agreesWithMirror: Bool = !signsPointers && readsProbe

  /// On arm64e, following one of the runtime's pointers unchecked would crash.
  private static var signsPointers: Bool {
    #if _ptrauth(_arm64e)
      true
    #else
      false
    #endif
  }

  private static var readsProbe: Bool {
    let probe = Probe(flag: true, choice: .second(0x1234_5678))
    let expected = Mirror(reflecting: probe).children.map { $0 }
    let metadata = TypeMetadata(Choice<Int32>.self)
    let fields = TypeMetadata(Probe.self).reflectedProperties
    guard fields.map(\.name) == expected.map(\.label), fields[1].type == metadata.type,
      let cases = metadata.enumCases,
      let payload = Mirror(reflecting: expected[1].value).children.first
    else { return false }
    var copy = probe
    return withUnsafeMutableBytes(of: &copy) { bytes in
      guard let choice = bytes.baseAddress?.advanced(by: fields[1].offset) else { return false }
      let found = cases[metadata.enumTag(at: choice)]
      metadata.removeEnumTag(at: choice)
      return found.name == payload.label && found.payload == Int32.self
        && choice.load(as: Int32.self) == payload.value as? Int32
    }
  }

  private struct Probe {
    var flag: Bool
    var choice: Choice<Int32>
  }

  private enum Choice<Payload> {
    case neither
    case first(Bool)
    case second(Payload)
  }
}
