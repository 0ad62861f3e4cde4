/// A piece of a shrunk log that is being edited. Members keep their order, as ids come before references to them.
final class Draft {
  typealias Member = (key: String?, value: Draft)

  enum Content {
    /// JSON that is never edited, such as a number.
    case scalar(String)
    case text(String)
    case array
    case object
  }

  var content: Content
  /// An array's elements have no keys.
  var members: [Member] = []

  init(_ node: JSONNode) {
    switch node.kind {
    case .array: (content, members) = (.array, node.children.map { (nil, Draft($0)) })
    case .object: (content, members) = (.object, node.children.map { ($0.string, Draft($0.value)) })
    default: content = node.isText ? .text(node.string) : .scalar(node.compact)
    }
  }

  /// A log's records, one to a line.
  static func records(in log: [UInt8]) throws -> [Draft] {
    try log.split(separator: UInt8(ascii: "\n")).map { line in
      let document = try JSONDocument(Array(line), fileName: "the shrunk log")
      return withExtendedLifetime(document) { Draft(document.root) }
    }
  }

  static func log(of records: [Draft], replacing replacements: [String: String] = [:]) -> String {
    records.map { record in
      JSONWriter.string { record.write(with: $0, replacing: replacements) } + "\n"
    }.joined()
  }

  /// Itself and all that is in it, outermost first.
  var nodes: [Draft] { [self] + members.flatMap(\.value.nodes) }

  var text: String? { if case .text(let text) = content { text } else { nil } }

  /// Makes a text one that is written as it is, and is no longer among the texts.
  func freeze() {
    if let text { content = .scalar(JSONValue.string(text).text) }
  }

  /// Roughly its length in bytes.
  var size: Int {
    members.reduce(text?.utf8.count ?? 1) { $0 + ($1.key?.utf8.count ?? 0) + $1.value.size + 4 }
  }

  private func write(with json: JSONWriter, replacing replacements: [String: String]) {
    switch content {
    case .scalar(let spelling): json.write(json: spelling)
    case .text(let text): json.write(replacements[text] ?? text)
    case .array: json.array(of: members) { $0.value.write(with: json, replacing: replacements) }
    case .object:
      json.object {
        for case (let key?, let value) in members {
          value.write(with: json[text: replacements[key] ?? key], replacing: replacements)
        }
      }
    }
  }
}

extension Array {
  /// Offers all the elements at once, and then each half of any run that is refused.
  func offerInHalves(to accepts: (ArraySlice<Element>) throws -> Bool) rethrows {
    var runs = isEmpty ? [] : [self[...]]
    while let run = runs.popLast() {
      guard try !accepts(run), run.count > 1 else { continue }
      runs += [run.prefix(run.count / 2), run.dropFirst(run.count / 2)]
    }
  }
}
