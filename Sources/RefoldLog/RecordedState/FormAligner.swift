/// Takes out of a checkpoint and a replayed state, both as recorded, whatever is no divergence.
///
/// That is ignored paths, unrecorded parts, lazy fields, fields that only one version of the app has, old names, the names of modules, quotes around a number,
/// and what a recording holds only so that it can be rebuilt.
struct FormAligner {
  let renames: [String: String]
  /// The fields that the checkpoint lacks.
  private(set) var missingPaths: [String] = []
  /// Those that only it has.
  private(set) var unknownPaths: [String] = []
  /// The missing fields, by their layouts' numbers.
  private var missingKeys: [Int: Set<String>] = [:]
  private var path: [StatePath.Component] = []

  init(renames: [String: String]) {
    self.renames = renames
  }

  mutating func align(recorded: JSONValue, replayed: JSONValue, as layout: Layout)
    -> (recorded: JSONValue, replayed: JSONValue)
  {
    let (recorded, replayed) = Self.withoutUnrecordedParts(recorded, replayed)
    // The first time finds the missing fields, which one element may have and another lack.
    _ = cleaned(recorded, as: layout, layout.options)
    return (
      cleaned(recorded, as: layout, layout.options), cleaned(replayed, as: layout, layout.options)
    )
  }

  /// Makes the two alike wherever either says nothing of a part.
  private static func withoutUnrecordedParts(_ recorded: JSONValue, _ replayed: JSONValue) -> (
    JSONValue, JSONValue
  ) {
    if Stack.isLow { return Stack.onFresh { withoutUnrecordedParts(recorded, replayed) } }
    let nothing = JSONValue.string(FormKey.opaque)
    // Format 2 says nothing of a class with a lock, and has some types in a form that is no longer written.
    let isOlderForm =
      recorded == nothing || (recorded[FormKey.codable] != nil && replayed[FormKey.codable] == nil)
    let isMarked = recorded[FormKey.unrecorded] != nil || replayed[FormKey.unrecorded] != nil
    if isMarked || isOlderForm, recorded != .null, replayed != .null { return (nothing, nothing) }
    if var first = recorded.members, var second = replayed.members {
      // Format 2 has only the facts of an error that it could not rebuild.
      if first[FormKey.error] != nil, first[FormKey.value] == nil {
        second[FormKey.value.description] = nil
      }
      for (key, member) in first {
        guard let other = second[key] else { continue }
        (first[key], second[key]) = withoutUnrecordedParts(member, other)
      }
      return (.object(first), .object(second))
    }
    guard var first = recorded.elements, var second = replayed.elements else {
      return (recorded, replayed)
    }
    for index in 0..<min(first.count, second.count) {
      (first[index], second[index]) = withoutUnrecordedParts(first[index], second[index])
    }
    return (.array(first), .array(second))
  }

  private mutating func cleaned(_ form: JSONValue, as layout: Layout?, _ options: LayoutOptions?)
    -> JSONValue
  {
    if Stack.isLow { return Stack.onFresh { cleaned(form, as: layout, options) } }
    if options?.isLeftOut == true { return .null }
    let layout = layout?.spelled
    switch form {
    case .string(let name) where layout?.kind == .enumeration:
      return .string(currentName(ofCase: name, in: layout))
    case .string(let text) where layout?.isNumber == true:
      guard let number = try? JSONValue(parsing: text), case .number = number else {
        return form
      }
      return number
    case .array(let elements):
      return .array(
        elements.map { element in
          inside(.every) { aligner in
            guard layout?.kind.hasKeys == true, let pair = element.elements, pair.count == 2 else {
              return aligner.cleaned(element, as: layout?.element, options?.inEveryElement)
            }
            let key = aligner.cleaned(pair[0], as: layout?.key, nil)
            return .array([
              key, aligner.cleaned(pair[1], as: layout?.element, options?.inEveryElement),
            ])
          }
        })
    case .object(let members) where layout?.hasPlainKeys == true:
      return .object(
        members.mapValues { member in
          inside(.every) { $0.cleaned(member, as: layout?.element, options?.inEveryElement) }
        })
    case .object(let members):
      return cleaned(marked: members, as: layout, options)
        ?? .object(cleaned(members, as: layout, options))
    default:
      return form
    }
  }

  /// `nil` for an object with none of a recording's own keys.
  private mutating func cleaned(
    marked members: JSONMembers, as layout: Layout?, _ options: LayoutOptions?
  )
    -> JSONValue?
  {
    if members[FormKey.type]?.string == FormKey.box, let content = members[FormKey.value] {
      return cleaned(content, as: nil, options)
    }

    let errorCode = members[FormKey.error].map {
      JSONValue.array([$0["domain"] ?? .null, $0["code"] ?? .null])
    }
    if let name = members[FormKey.type]?.string, let content = members[FormKey.value] ?? errorCode {
      let local = withoutModules(name).split(separator: ".").map {
        renames[String($0)] ?? String($0)
      }
      let types = members[FormKey.value] == nil ? [] : TypeFinder.types(named: name)
      let concrete = types.count == 1 ? Layout.of(types[0], options) : nil
      return .object(
        JSONMembers([
          (FormKey.type.description, .string(local.joined(separator: "."))),
          (FormKey.value.description, cleaned(content, as: concrete, options)),
        ]))
    }
    if let content = members[FormKey.ownIDs]
      ?? (members[FormKey.id]?.string == nil ? nil : members[FormKey.value])
    {
      return cleaned(content, as: layout, options)
    }
    return nil
  }

  private mutating func cleaned(
    _ members: JSONMembers, as layout: Layout?, _ options: LayoutOptions?
  )
    -> JSONMembers
  {
    var result = JSONMembers()
    let isRecord =
      (layout?.kind == .record || layout?.kind == .object) && members[FormKey.reference] == nil
    for (written, member) in members {
      let key = currentName(ofCase: written, in: layout)
      let field = layout?.fields.first { $0.name.json.string == key }
      let name = field?.name.string ?? key
      let below = options?[name] ?? (layout == nil ? options?.inEveryElement : nil)
      if below?.isLeftOut == true, layout?.kind != .enumeration { continue }
      // A view may have read it, which no action records.
      if field?.isLazy == true { continue }
      if isRecord, let layout, field == nil || missingKeys[layout.number]?.contains(key) == true {
        if field == nil { note(name, in: \.unknownPaths) }
        continue
      }
      let part = field?.layout ?? layout?.cases.first { $0.name.string == key }?.payload
      result[key] = inside(.name(name)) { $0.cleaned(member, as: part, below) }
    }
    guard isRecord, let layout else { return result }
    for field in layout.fields where members[field.name.json.string] == nil {
      missingKeys[layout.number, default: []].insert(field.name.json.string)
      note(field.name.string, in: \.missingPaths)
    }
    return result
  }

  private func currentName(ofCase name: String, in layout: Layout?) -> String {
    guard let layout, layout.kind == .enumeration,
      !layout.cases.contains(where: { $0.name.string == name })
    else { return name }
    return renames[name] ?? name
  }

  private mutating func note(_ name: String, in list: WritableKeyPath<FormAligner, [String]>) {
    let text = StatePath(path + [.name(name)]).description
    if self[keyPath: list].count < 50, !self[keyPath: list].contains(text) {
      self[keyPath: list].append(text)
    }
  }

  private mutating func inside(
    _ step: StatePath.Component, _ clean: (inout FormAligner) -> JSONValue
  ) -> JSONValue {
    path.append(step)
    defer { path.removeLast() }
    return clean(&self)
  }
}

extension Layout {
  fileprivate var isNumber: Bool {
    if case .leaf(let leaf) = kind { leaf.family == .number } else { false }
  }

  /// The layout that a value's JSON follows; `nil` if only the JSON itself can tell.
  fileprivate var spelled: Layout? {
    if kind == .optional { return element?.kind == .optional ? nil : element?.spelled }
    if let substitute { return substitute.spelled }
    return kind == .mirrored || kind == .dynamic ? nil : shown
  }
}
