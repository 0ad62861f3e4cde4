/// Writes an action that goes by a path, such as `settings/setCurrency`, as the nested cases that it means.
final class Respeller {
  private static let mostRemembered: Int = 1000

  private let names: ActionNames
  private let text: JSONTape = JSONTape()
  /// The cases for the names that have been respelled, so that these need not fail as written again.
  private var known: [String: [String]] = [:]

  init(for format: ActionFormat) {
    names = ActionNames(of: format.type, vocabulary: format.vocabulary)
  }

  /// The respelled action, if its name is known to need that. It is valid until the next one.
  func knownRespelling(of action: JSONNode) throws -> JSONNode? {
    guard let written = WrittenCase(action), let cases = known[written.name] else { return nil }
    return try respell(written, as: cases)
  }

  /// For an action that does not decode as written; `nil` if its name is not the cause.
  func respelling(of action: JSONNode) throws -> JSONNode? {
    guard let outermost = WrittenCase(action) else { return nil }
    let (written, parts) = renamedCase(in: outermost)
    let (name, readings) = (written.name, names.readings(ofWritten: parts))
    if parts.count < 2, readings.allSatisfy({ $0.cases.count < 2 }), !name.hasPrefix("[") {
      return nil
    }
    guard let reading = readings.first else {
      throw DecodingFault.unknownCase(
        name, isAction: true, type: "", among: names.names(near: parts))
    }
    guard readings.count == 1 else {
      throw DecodingFault.twoActions(name, readings.map { $0.cases.joined(separator: ".") })
    }
    guard written.agrees(with: reading.rest[...]) else {
      throw DecodingFault.actionBesideID(name, outer: reading.cases.joined(separator: "."))
    }
    if written.node == action, reading.rest.isEmpty, !names.hasRenames(under: parts),
      known.count < Self.mostRemembered
    {
      known[name] = reading.cases
    }
    return try respell(written, as: reading.cases)
  }

  /// The innermost case whose path has been renamed, or else the outermost.
  private func renamedCase(in outermost: WrittenCase) -> (WrittenCase, parts: [String]) {
    var (written, parts) = (outermost, ActionNames.parts(of: outermost.name))
    var found = (written, parts)
    while names.hasRenames(under: parts), let inner = written.inner {
      (written, parts) = (inner, parts + ActionNames.parts(of: inner.name))
      if names.isRenamed(parts) { found = (written, parts) }
    }
    return found
  }

  private func respell(_ written: WrittenCase, as cases: [String]) throws -> JSONNode {
    text.replaceContents(with: [])
    write(written, as: cases[...], with: JSONWriter(to: text.buffer))
    return try text.readValue(deepestNesting: .max)
  }

  private func write(_ written: WrittenCase, as cases: ArraySlice<String>, with json: JSONWriter) {
    guard let name = cases.first else { return }
    json.object {
      guard cases.count == 1 else {
        // What follows a type's name is its value, and not a case's payload.
        if names.isOfProtocol, cases.startIndex == 0 {
          return write(written, as: cases.dropFirst(), with: json[text: name])
        }
        return json[text: name].object { write(written, as: cases.dropFirst(), with: json["_0"]) }
      }
      guard let tag = written.node.typeTag else {
        if let payload = written.payload { return json[text: name].write(payload) }
        return json[text: name].writeNull()
      }
      json["type"].write(name)
      for key in written.node.children where key != tag && !key.isMetadataKey {
        if key.spells("payload"), written.payload == nil { continue }
        json[escaped: key.content].write(key.value)
      }
    }
  }
}

/// A case as a record has it, in any of the shapes, before its name is looked up.
package struct WrittenCase {
  let node: JSONNode
  package let name: String
  /// `nil` also where the payload is flat.
  package let payload: JSONNode?

  package init?(_ node: JSONNode) {
    self.node = node
    if node.kind == .string {
      (name, payload) = (node.string, nil)
    } else if let tag = node.typeTag {
      (name, payload) = (tag.value.string, node.payloadKey?.value)
    } else {
      let keys = node.kind == .object ? node.children.filter { !$0.isMetadataKey } : []
      guard keys.count == 1 else { return nil }
      (name, payload) = (keys[0].string, keys[0].value)
    }
  }

  /// The action that its payload passes on.
  fileprivate var inner: WrittenCase? {
    guard let payload else { return nil }
    let isReduxRecord = payload.key("type") != nil || payload.key("payload") != nil
    let key = isReduxRecord ? nil : payload.key("action") ?? payload.key("_1") ?? payload.key("_0")
    return WrittenCase(key?.value ?? payload)
  }

  /// Whether the actions that are nested in it have these names.
  fileprivate func agrees(with names: ArraySlice<String>) -> Bool {
    guard let first = names.first else { return true }
    guard let inner, inner.name.isSpelling(of: first) else { return false }
    return inner.agrees(with: names.dropFirst())
  }
}
