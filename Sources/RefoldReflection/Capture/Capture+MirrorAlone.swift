/// Reading enums where the runtime's own records cannot be trusted, as on arm64e.
extension Capture {
  /// Returns false for a value that is neither an optional nor an enum.
  mutating func visitByMirrorAlone(_ value: Value, into spot: Spot) -> Bool {
    let (subject, type, options) = (value.loaded, value.layout.type, value.layout.options)
    if let optional = type as? any OptionalType.Type {
      let cells = allocateCells(Mirror(reflecting: subject).children.count)
      if let wrapped = Mirror(reflecting: subject).children.first?.value {
        let stored = scratch.store(wrapped, as: .of(optional.wrappedType, options)).shown
        _ = visit(
          stored, into: self.spot(0, of: cells, in: spot, by: nil), after: nil)
      }
      spot.value = node(Self.shape(of: type, .optional), keeping: cells)
      return true
    }
    guard value.layout.metadata.kind == .enumeration else { return false }
    guard let name = caseName(of: subject), Leaf(integerOfCEnum: type) == nil else {
      let raw = (subject as? any RawRepresentable)?.rawValue
      spot.value =
        raw.map { arena.store($0) }
        ?? arena.node(Self.shape(of: type, .opaque, isBlind: true), parts: [])
      return true
    }
    // A custom mirror would hide the payload.
    let payload =
      value.layout.hasOwnMirror ? nil : Mirror(reflecting: subject).children.first?.value
    let parts = payload.map {
      [scratch.store($0, as: .of(Self.declaredType(of: $0), options?[name])).shown]
    }
    let layout = Self.shape(
      of: type, .enumeration, labels: [name], isBlind: value.layout.hasOwnMirror)
    visit(parts: parts ?? [], of: layout, into: spot)
    return true
  }

  /// A mirror's child keeps the type of its place, such as `any Error`, which `type(of:)` would look through.
  private static func declaredType(of child: Any) -> Any.Type {
    func outermost<T>(_: T) -> Any.Type { T.self }
    return _openExistential(child, do: outermost)
  }
}
