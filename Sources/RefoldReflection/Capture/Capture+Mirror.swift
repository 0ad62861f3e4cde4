/// Capturing the types that only a value, or its `Mirror`, can show.
extension Capture {
  mutating func visitMirrored(
    _ value: Value, into spot: Spot, after previous: Value?
  ) {
    if let conversion = value.layout.details.conversion {
      return visitSubstitute(of: value, by: conversion, into: spot, after: previous)
    }
    if value.layout.options.usesMirrorAlone, visitByMirrorAlone(value, into: spot) {
      return
    }
    let subject = value.loaded
    if let content = StandIn.value(for: subject, ofType: value.layout.type, numbering: numbering) {
      return substitute(content, for: value, into: spot, after: previous)
    }
    if let summary = StandIn.summary(of: subject) {
      let layout = Self.shape(of: value.layout.type, .record, labels: ["value"])
      let content = scratch.store(summary, value.layout.options)
      return visit(parts: [content], of: layout, into: spot)
    }
    let mirror = MirrorReading(of: subject)
    let isForwarded = !value.layout.metadata.lineage.contains { $0.type == mirror.subjectType }
    if isForwarded, let content = value.wrappedValue(mirroredBy: mirror, in: scratch) {
      _ = visit(content.shown, into: spot, after: previous)
    } else if let contents = contents(of: value, shownBy: mirror) {
      _ = visit(contents, into: spot, after: nil)
    } else if isForwarded, mirror.children.isEmpty, value.layout.metadata.kind != .enumeration {
      visitStorage(of: value, into: spot, after: previous)
    } else {
      visitChildren(of: value, shownBy: mirror, into: spot)
    }
  }

  mutating func substitute(
    _ content: StandIn, for value: Value, into spot: Spot, after previous: Value?
  ) {
    let stored = scratch.store(content.value, as: .of(content.type, value.layout.options))
    _ = visit(stored.shown, into: spot, after: previous)
  }

  /// Visits what stands for a `Recordable` value, or in a recording for a standard one.
  private mutating func visitSubstitute(
    of value: Value, by conversion: any Conversion.Type, into spot: Spot, after previous: Value?
  ) {
    let substitute = conversion.substitute(ofValueIn: value.slot)
    guard conversion.substituteType != value.layout.type else {
      let own = scratch.store(substitute, as: value.layout)
      return visitStorage(of: own, into: spot, after: previous)
    }
    let stored = scratch.store(
      substitute,
      as: value.layout.details.namedSubstitute
        ?? .of(conversion.substituteType, value.layout.options))
    _ = visit(stored.shown, into: spot, after: previous)
  }

  /// For a wrapper whose value cannot be had: all that it stores, so that no change is missed.
  private mutating func visitStorage(
    of value: Value, into spot: Spot, after previous: Value?
  ) {
    let layout = LayoutBuilder.shared {
      $0.storedLayout(of: value.layout.type, value.layout.options)
    }
    let stored = Value(layout: layout, address: value.address)
    guard layout.kind == .object else {
      _ = visit(stored, into: spot, after: previous)
      return
    }
    let object = value.address.read(as: UnsafeRawPointer.self)
    _ = visitFields(of: stored, at: object, into: spot, after: nil)
  }

  private func contents(of value: Value, shownBy mirror: MirrorReading) -> Contents? {
    guard [.collection, .set, .dictionary].contains(mirror.displayStyle) else { return nil }
    let options = value.layout.options
    func stored(_ values: [Any], _ options: LayoutOptions?) -> Elements {
      Elements(
        scratch.list(count: values.count) { scratch.store(values[$0], options).shown }.memory)
    }
    var children = mirror.children.map(\.value)
    var keys: Elements?
    if mirror.displayStyle == .dictionary {
      let pairs = children.map { Mirror(reflecting: $0).children.map(\.value) }
      guard pairs.allSatisfy({ $0.count == 2 }) else { return nil }
      keys = stored(pairs.map { $0[0] }, options?.inKeys)
      children = pairs.map { $0[1] }
    }
    let isOrdered =
      mirror.displayStyle == .collection || TypeMetadata(mirror.subjectType).keepsOrder
    let kind: Layout.Kind =
      keys == nil ? (isOrdered ? .array : .set) : (isOrdered ? .orderedDictionary : .dictionary)
    let type = value.layout.metadata.isSystemClass ? [Any].self : value.layout.type
    let layout = LayoutBuilder.shared {
      $0.layout(of: type, shownAs: kind, labels: [], hasUniqueElements: mirror.displayStyle == .set)
    }
    return Contents(
      layout: layout, keys: keys,
      elements: stored(children, options?.inEveryElement), idKeyPath: value.idKeyPath)
  }

  private mutating func visitChildren(
    of value: Value, shownBy mirror: MirrorReading, into spot: Spot
  ) {
    let (metadata, options) = (value.layout.metadata, value.layout.options)
    let children = mirror.children
    var labels: [String] = []
    var parts: [Value] = []
    for child in children {
      guard let name = LayoutBuilder.shownName(ofStored: child.label ?? ""),
        !(options?[name]).dropsPart
      else { continue }
      labels.append(child.label ?? "")
      parts.append(scratch.store(child.value, options?[name]).shown)
    }
    guard metadata.kind == .enumeration, let cases = metadata.enumCases else {
      // Foundation's mirrors leave out the fields that are nil.
      let isBlind =
        children.isEmpty && metadata.storedProperties?.isEmpty != true
        && !(metadata.kind == .structure && isOfToolchain(metadata.type))
      let layout = Self.shape(of: metadata.type, .record, labels: labels, isBlind: isBlind)
      return visit(parts: parts, of: layout, into: spot)
    }
    // The case is shown even where a custom mirror leaves it out.
    let shown = cases[value.tag]
    let isBlind = children.isEmpty && shown.payload != nil
    let layout = Self.shape(of: metadata.type, .enumeration, labels: [shown.name], isBlind: isBlind)
    guard !parts.isEmpty, labels != [shown.name] else {
      return visit(parts: parts, of: layout, into: spot)
    }
    let cells = allocateCells(1)
    let inner = self.spot(0, of: cells, in: spot, by: .field(layout.cases[0].name))
    visit(
      parts: parts, of: Self.shape(of: Void.self, .record, labels: labels), into: inner)
    spot.value = node(layout, keeping: cells)
  }

  /// Makes a node of an improvised record or enum.
  mutating func visit(parts: [Value], of layout: Layout, into spot: Spot) {
    let cells = allocateCells(parts.count)
    for (index, part) in parts.enumerated() {
      let name = layout.kind == .enumeration ? layout.cases[0].name : layout.fields[index].name
      _ = visit(
        part, into: self.spot(index, of: cells, in: spot, by: .field(name)), after: nil)
    }
    spot.value = node(layout, keeping: cells)
  }
}

extension TypeMetadata {
  /// Whether a collection that calls itself a set or a dictionary has an order of its own.
  ///
  /// To keep one it needs an array or a linked list, unless it says so by going both ways.
  fileprivate var keepsOrder: Bool {
    if type is any BidirectionalCollection.Type { return true }
    var seen: Set<ObjectIdentifier> = []
    func storesOrder(_ type: Any.Type, inside outer: Any.Type?) -> Bool {
      if let optional = type as? any OptionalType.Type {
        return optional.wrappedType == outer || storesOrder(optional.wrappedType, inside: outer)
      }
      if let container = type as? any StandardContainer.Type { return container.kind == .array }
      let metadata = TypeMetadata(type)
      guard [.structure, .object].contains(metadata.kind), metadata.isCopyable,
        !isOfToolchain(type),
        seen.insert(ObjectIdentifier(type)).inserted
      else { return false }
      return metadata.storedProperties?.contains { storesOrder($0.type, inside: type) } == true
    }
    return storesOrder(type, inside: nil)
  }
}
