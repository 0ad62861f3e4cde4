extension Capture {
  /// A collection's live elements.
  struct Contents {
    let layout: Layout
    let keys: Elements?
    let elements: Elements
    let idKeyPath: AnyKeyPath?
  }

  mutating func visit(
    _ contents: Contents, into spot: Spot, after previous: Elements?
  )
    -> Bool
  {
    let count = contents.elements.count
    let identities = recording == nil ? identities(in: contents) : nil
    let first = contents.keys == nil && identities == nil ? 0 : count
    let cells = allocateCells(first + count)
    _ = cells.initialize(from: identities ?? [])
    let waitingCount = objects.count
    let order = visitingOrder(of: contents)
    var isTakenApart = false
    for position in 0..<count {
      let index = order?[position] ?? position
      var step = Place.Component.index(position)
      if let key = contents.keys?[index] {
        let keySpot = self.spot(position, of: cells, in: spot, by: .keyOfEntry(position))
        let objectCount = objects.count
        isTakenApart = visit(key, into: keySpot, after: nil) || isTakenApart
        // A recording spells paths as ids, and a key may be a secret.
        if objects.count == objectCount, recording == nil, !contents.layout.isIndexedByPosition {
          step = .key(keySpot.cell)
        }
      }
      let earlier = previous.flatMap { index < $0.count ? $0[index] : nil }
      let inner = self.spot(first + position, of: cells, in: spot, by: step)
      isTakenApart =
        visit(contents.elements[index], into: inner, after: earlier) || isTakenApart
    }
    let isHashed = contents.layout.kind == .set || contents.layout.kind == .dictionary
    if isHashed, count > 1, objects.count > waitingCount { hasMetHashOrder = true }
    guard isTakenApart || contents.layout.isImprovised else { return false }
    spot.value = node(contents.layout, keeping: cells, tag: count)
    return true
  }

  /// The ids that only live elements can give; `nil` unless every element of an array has one.
  private func identities(in contents: Contents) -> [Value]? {
    if case .field = contents.layout.element?.details.identity, contents.idKeyPath == nil {
      return nil
    }
    guard contents.layout.kind == .array, contents.layout.mayHaveIdentities else { return nil }
    var identities: [Value] = []
    for element in contents.elements {
      guard let id = element.identity(by: contents.idKeyPath, in: scratch),
        !id.layout.mayHoldReference
      else { return nil }
      identities.append(id)
    }
    return identities
  }

  /// An order that is the same in every process, as far as the entries' own values tell them apart.
  private func visitingOrder(of contents: Contents) -> [Int]? {
    guard sortsEntries, contents.layout.kind == .set || contents.layout.kind == .dictionary else {
      return nil
    }
    let digests = (contents.keys ?? contents.elements).map {
      $0.digestOfOwnParts(in: scratch, for: recording)
    }
    return digests.indices.sorted { digests[$0] < digests[$1] }
  }
}

extension Value {
  /// A hash of a live value that stops at any object but the first.
  ///
  /// It decides at which path a shared object is written, so it is part of the format and cannot change.
  fileprivate func digestOfOwnParts(
    in arena: Arena, for recording: RecordingNotes?, isInObject: Bool = false
  ) -> Int {
    guard layout.mayHoldReference else {
      return ByteBuffer.string { $0.append(self, using: arena) }.borrowingBytes(\.digest)
    }
    let parts: [Value]
    switch kind {
    case .object where !isInObject && recording?.causeToAvoid(self) == nil:
      let object = address.read(as: UnsafeRawPointer.self)
      parts = layout.fields.filter { $0.access == .direct }.map {
        Value(layout: $0.layout, address: object + $0.offset)
      }
    case .record:
      parts = layout.fields.indices.filter { layout.fields[$0].access == .direct }.map(field)
    case .optional, .enumeration, .dynamic:
      parts = Array(children(in: arena))
    case .mirrored:
      let base = (loaded as? AnyHashable)?.base
      parts = layout.type == AnyHashable.self ? base.map { [arena.store($0)] } ?? [] : []
    default:
      parts = []
    }
    return parts.reduce(kind == .enumeration ? tag : 0) {
      $0.mixed(
        with: $1.digestOfOwnParts(
          in: arena, for: recording, isInObject: isInObject || kind == .object))
    }
  }
}
