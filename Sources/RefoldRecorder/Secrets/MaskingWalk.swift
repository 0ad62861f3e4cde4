import RefoldReflection

/// Replaces the secrets in one recorded action or state.
struct MaskingWalk {
  private static let keyPathField: Name = Name("keyPath")
  /// A field with one of these names says what the `value` beside it is, as in a binding or a header.
  private static let namingFields: [Name] = ["keyPath", "name", "key", "field"].map { Name($0) }
  private static let valueFields: [Name] = ["value", "newValue", "text"].map { Name($0) }
  private static let errorField: Name = Name(FormKey.error.description)

  /// A part of the state before, as it was captured and as it was written.
  typealias Earlier = (plain: Value, masked: Value)

  /// With `[*]` for indices and keys. Those that were masked in the state before may be left out.
  private(set) var maskedPaths: [String] = []
  /// Where a state has a secret that an action carried unmasked.
  private(set) var leakedPaths: [String] = []

  private let secrets: Secrets
  private let arena: Arena
  private let isState: Bool
  /// `nil` stands for an index or a key.
  private var path: [Name?] = []
  private var isInCollection: Bool = false

  /// Masks `form` in place.
  ///
  /// - Parameters:
  ///   - name: That of the property whose value it is, if it is one's.
  ///   - earlier: What has not changed since keeps the text that it had, so that to learn a secret changes no state.
  init(
    masking form: inout RecordedForm, named name: Name? = nil, isState: Bool,
    after earlier: Earlier? = nil, knowing secrets: Secrets
  ) {
    self.secrets = secrets
    self.arena = form.arena
    self.isState = isState
    if let name { path = [name] }
    let isSecret = name.map(secrets.isSecret) ?? false
    let known = (secrets.masks.copyCount, secrets.shortChangeCount)
    var result = masked(form.value, after: earlier, isSecret: isSecret)
    // A copy may come before the place that names it.
    if known.0 != secrets.masks.copyCount || (isState && known.1 != secrets.shortChangeCount) {
      result = masked(form.value, after: earlier, isSecret: isSecret)
    }
    form.value = result ?? form.value
  }

  /// `nil` if the value has nothing to mask.
  private mutating func masked(_ value: Value, after earlier: Earlier?, isSecret: Bool) -> Value? {
    let earlier = earlier?.plain.layout.number == value.layout.number ? earlier : nil
    let wasPlain = earlier.map { $0.plain.isUntouched(in: $0.masked) } == true && !isSecret
    if wasPlain, earlier?.plain.isUntouched(in: value) == true { return nil }
    if case .leaf(let leaf) = value.kind {
      guard let earlier, wasPlain || !earlier.plain.isUntouched(in: earlier.masked),
        Comparison.areSame(earlier.plain, value, in: arena)
      else { return masked(value, as: leaf, isSecret: isSecret) }
      return wasPlain ? nil : arena.copy(earlier.masked)
    }
    if Stack.isLow { return Stack.onFresh { masked(value, after: earlier, isSecret: isSecret) } }
    let children = value.children(in: arena)
    if value.layout.fields.count > 1, value.layout.fields[1].name == Self.errorField {
      return masked(error: value, parts: children, after: earlier, isSecret: isSecret)
    }
    let (isCollection, hasKeys) = (value.kind.isCollection, value.kind.hasKeys)
    let earlierParts = earlier.map {
      EarlierParts(of: $0, beside: children, hasKeys: hasKeys, in: arena)
    }
    let namesItsValue =
      !value.layout.fields.isEmpty && value.kind == .record && isNamedSecret(value, by: children)
    let wasInCollection = isInCollection
    isInCollection = isInCollection || isCollection
    defer { isInCollection = wasInCollection }
    var replaced: [Value] = []
    let touched = wasPlain ? earlierParts?.touchedEntries : nil
    let entryCount = hasKeys ? children.count / 2 : children.count
    let entries = touched ?? 0..<entryCount
    // A dictionary's keys come first, and then as many values.
    for position in 0..<(hasKeys ? 2 : 1) * entries.count {
      let index =
        entries.lowerBound
        + (position < entries.count ? position : position - entries.count + entryCount)
      let earlier = earlierParts?[index]
      // A key or a naming field beside it could have made it a secret.
      let hasSameKey =
        !hasKeys || index < entryCount
        || earlierParts?[index - entryCount]?.plain.isUntouched(in: children[index - entryCount])
          == true
      if !isSecret, !namesItsValue, hasSameKey, let earlier,
        earlier.plain.isUntouched(in: earlier.masked),
        earlier.plain.isUntouched(in: children[index])
          || (isCollection && Comparison.areSame(earlier.plain, children[index], in: arena))
      {
        continue
      }
      let length = path.count
      let isInSecret = enter(
        child: index, of: value, among: children, isSecret: isSecret, namesItsValue: namesItsValue)
      if let child = masked(children[index], after: earlier, isSecret: isInSecret) {
        if replaced.isEmpty { replaced = Array(children) }
        replaced[index] = child
      }
      path.removeLast(path.count - length)
    }
    return replaced.isEmpty ? nil : value.replacingChildren(with: replaced, in: arena)
  }

  /// Extends the path to a child, and returns whether the strings in it are secrets.
  private mutating func enter(
    child index: Int, of value: Value, among children: Value.Children, isSecret: Bool,
    namesItsValue: Bool
  ) -> Bool {
    switch value.kind {
    case .record, .object:
      let field = value.layout.fields[index]
      // A recording's own keys are no part of a path, and an object's id is no text of the app's.
      guard !value.layout.isMarker else {
        return isSecret && field.name.string != FormKey.id.description
      }
      path.append(field.name)
      // A binding's name must survive, or it could not be rebuilt.
      if field.name == Self.keyPathField { return false }
      let isNamedValue =
        field.name.isAmong(Self.valueFields)
        || (value.layout.isTuple && !field.name.isAmong(Self.namingFields)
          && !(index == 0 && isSecretHeader(value, children)))
      return isSecret || secrets.isSecret(field.name)
        || field.codingName.map(secrets.isSecret) == true || (namesItsValue && isNamedValue)
    case .enumeration:
      path.append(value.caseName)
      return isSecret || secrets.isSecret(value.caseName)
    case .dynamic:
      return isSecret || secrets.isSecret(value.dynamicTypeName(in: arena))
    case .dictionary, .orderedDictionary:
      let count = children.count / 2
      // A masked key, like a masked member of a set, makes the whole collection another.
      guard index >= count else { return false }
      path.append(nil)
      return isSecret || saysSecret(children[index - count])
    default:
      if value.kind.isCollection, value.kind != .set { path.append(nil) }
      return isSecret
    }
  }

  /// As in `(keyPath: "password", value: …)` and `set(.password, …)`.
  private func isNamedSecret(_ record: Value, by children: Value.Children) -> Bool {
    let fields = record.layout.fields
    guard record.layout.isTuple || fields.contains(where: { $0.name.isAmong(Self.valueFields) })
    else { return false }
    if isSecretHeader(record, children) { return true }
    return children.indices.contains { index in
      (fields[index].name.isAmong(Self.namingFields)
        || (record.layout.isTuple && children[index].kind == .enumeration))
        && saysSecret(children[index])
    }
  }

  /// As in `("Authorization", "Bearer …")`.
  private func isSecretHeader(_ record: Value, _ children: Value.Children) -> Bool {
    guard record.layout.isTuple, children.count == 2, !record.layout.fields[0].isLabelled,
      children[0].kind == .leaf(.string)
    else { return false }
    return saysSecret(children[0]) && !children[0].string.contains(where: \.isWhitespace)
  }

  private func saysSecret(_ key: Value) -> Bool {
    guard let key = key.unwrapped(in: arena) else { return false }
    if key.kind == .enumeration {
      return key.payload(in: arena) == nil && secrets.isSecret(key.caseName)
    }
    return key.kind == .leaf(.string) && secrets.isSecret(key: key.string)
  }

  private mutating func masked(_ value: Value, as leaf: Leaf, isSecret: Bool) -> Value? {
    switch leaf {
    case .string:
      return masked(text: value.string, isSecret: isSecret).map { arena.store($0) }
    case .text, .symbol:
      let isTyped = value.layout.type == Character.self || value.layout.type == Substring.self
      return masked(text: value.string, isSecret: isSecret && isTyped).map { arena.store($0) }
    case .json:
      let original = value.slot.load(as: JSONValue.self)
      let json = original.replacingTexts { [secrets] text, keys in
        if let key = keys?.last, !text.isEmpty, secrets.isSecret(key: key) {
          return secrets.masks.mask(for: text)
        }
        return secrets.maskingURL(text) ?? secrets.masks.maskingCopies(in: text)
      }
      guard json != original else { return nil }
      notePath()
      return arena.store(json)
    case .bool, .signed, .unsigned, .double, .float, .decimal, .date, .uuid, .data, .duration,
      .wideNumber:
      return nil
    }
  }

  private mutating func masked(text: String, isSecret: Bool) -> String? {
    var mask: String?
    if isSecret, !text.allSatisfy(\.isWhitespace) {
      if isState, !secrets.masks.knows(text), secrets.wasWrittenUnmasked(text) {
        leakedPaths.append(pathText)
      }
      mask = secrets.mask(for: text, at: pathText)
    } else if isState, !isInCollection, secrets.latestShort.values.contains(text) {
      // This is how a secret that is still being typed looks. In a collection it is more likely chance.
      mask = secrets.masks.mask(for: text)
    } else if Secrets.mayBeURL(text), let url = secrets.maskingURL(text) {
      mask = url
    } else {
      mask = secrets.masks.maskingCopies(in: text)
    }
    if !isState, mask == nil { secrets.noteWrittenUnmasked(text) }
    if mask != nil { notePath() }
    return mask
  }

  /// An error's descriptions quote its contents, in any spelling.
  private mutating func masked(
    error: Value, parts: Value.Children, after earlier: Earlier?, isSecret: Bool
  ) -> Value? {
    guard let original = parts[1].loaded as? RecordedError.Facts else { return nil }
    let content = masked(
      parts[2], after: earlier.map { ($0.plain.field(2), $0.masked.field(2)) }, isSecret: isSecret)
    if let earlier, Comparison.areSame(earlier.plain, error, in: arena) {
      if earlier.plain.isUntouched(in: earlier.masked), content == nil { return nil }
      return error.replacingChildren(
        with: [parts[0], arena.copy(earlier.masked.field(1)), content ?? parts[2]], in: arena)
    }
    var facts = original
    facts.description =
      content != nil
      ? secrets.masks.mask(for: facts.description)
      : secrets.masks.maskingCopies(in: facts.description) ?? facts.description
    facts.localizedDescription = facts.localizedDescription.map { text in
      let quotesShort = secrets.latestShort.values.contains {
        $0.count > 2 && text.firstRange(of: $0) != nil
      }
      return quotesShort
        ? secrets.masks.mask(for: text) : secrets.masks.maskingCopies(in: text) ?? text
    }
    guard
      facts.description != original.description
        || facts.localizedDescription != original.localizedDescription || content != nil
    else { return nil }
    notePath()
    return error.replacingChildren(
      with: [parts[0], arena.store(facts), content ?? parts[2]],
      in: arena)
  }

  private var pathText: String {
    StatePath(path.map { $0.map { .name($0.string) } ?? .every }).description
  }

  private mutating func notePath() {
    let text = pathText
    if !maskedPaths.contains(text) { maskedPaths.append(text) }
  }
}

extension Layout {
  /// Whether it is one of the objects that a recording wraps around a value.
  fileprivate var isMarker: Bool { type == Typeless.self }
}

extension Name {
  /// As `contains`, which would compare through `Equatable`.
  fileprivate func isAmong(_ names: [Name]) -> Bool { names.contains { $0 == self } }
}
