/// A struct that is laid out as its one field is, and whose mirror gives that field away.
private struct Probe<Wrapped> {
  let wrapped: Wrapped
}

/// Getting the value of a wrapper whose mirror is its value's own.
///
/// Such a mirror shows nothing of a number, a string or an enum case with no payload.
extension Value {
  /// `nil` where it cannot be had for certain.
  func wrappedValue(mirroredBy mirror: MirrorReading, in arena: Arena) -> Value? {
    if mirror.subjectType is any OptionalType.Type {
      let content = mirror.children.first?.value ?? Never?.none as Any
      return arena.store(content, as: .of(mirror.subjectType, layout.options))
    }
    return soleContent(ofType: mirror.subjectType) ?? probedContent(in: arena)
  }

  /// A value of this type, if the wrapper stores nothing else, however deep in boxes.
  private func soleContent(ofType wanted: Any.Type) -> Value? {
    var (metadata, place) = (layout.metadata, address)
    for _ in 0..<8 {
      guard metadata.kind == .structure || metadata.kind == .object,
        let sole = metadata.soleProperty
      else { return nil }
      if metadata.kind == .object {
        // A subclass may store more.
        guard Swift.type(of: place.read(as: AnyObject.self)) == metadata.type else { return nil }
        place = place.read(as: UnsafeRawPointer.self)
      }
      place += sole.offset
      if sole.type == wanted { return Value(layout: .of(wanted, layout.options), address: place) }
      metadata = TypeMetadata(sole.type)
    }
    return nil
  }

  /// Asks a `Wrapper<T>` for its mirror as if it were a `Wrapper<Probe<T>>`.
  ///
  /// The two are laid out alike, and the wrapper can do nothing with a `T` but pass it on. One that
  /// keeps it in an `Any` might cast it, so only a wrapper whose storage is typed by `T` is asked.
  private func probedContent(in arena: Arena) -> Value? {
    guard
      let (wrapped, probe, disguise) = Self.disguises.locked({ known in
        let key = ObjectIdentifier(layout.type)
        if known[key] == nil { known[key] = .some(Self.disguise(for: layout.metadata)) }
        return known[key] ?? nil
      })
    else { return nil }
    let mirror = MirrorReading(of: disguise.load(from: address))
    guard mirror.subjectType == probe, let content = mirror.children.first?.value else {
      return nil
    }
    return arena.store(content, as: .of(wrapped, layout.options))
  }

  private typealias Disguise = (
    wrapped: Any.Type, probe: Any.Type, wrapper: any TypeOperations.Type
  )

  private static let disguises: Locked<[ObjectIdentifier: Disguise?]> = Locked([:])

  private static func disguise(for wrapper: TypeMetadata) -> Disguise? {
    func probe<T>(for _: T.Type) -> Any.Type { Probe<T>.self }
    guard wrapper.takesAnyOneArgument else { return nil }
    let wrapped = wrapper.soleGenericArgument
    let probeType = _openExistential(wrapped, do: probe)
    guard let disguised = wrapper.specialized(with: probeType),
      let before = wrapper.storedProperties, let after = TypeMetadata(disguised).storedProperties,
      before.map(\.offset) == after.map(\.offset),
      zip(before, after).contains(where: { $0.type != $1.type }),
      zip(before, after).allSatisfy({ $0.type != $1.type || TypeMetadata($0.type).isTrivial })
    else { return nil }
    return (wrapped, probeType, typeOperations(for: disguised))
  }
}
