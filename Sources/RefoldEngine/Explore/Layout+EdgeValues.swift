/// Guesses at the values of a type, in the form that a log has by fields.
extension Layout {
  private static let mostPerPart: Int = 12

  /// The first is an ordinary value, and the rest are at the edges. An enum gives all its cases.
  func edgeValues(depth: Int = 0, inside outer: [Layout] = []) -> [String] {
    guard depth < 12, !outer.contains(self), recipe.method != .impossible else { return [] }
    func values(of part: Layout?) -> [String] {
      part?.edgeValues(depth: depth + 1, inside: outer + [self]) ?? []
    }
    if let form { return values(of: form) }
    if recipe.method == .collection {
      let element = values(of: recipe.content).first
      guard let key = recipe.key else {
        return (element.map { ["[\($0)]", "[\($0),\($0)]"] } ?? []) + ["[]"]
      }
      return (values(of: key).first.flatMap { key in element.map { ["[[\(key),\($0)]]"] } } ?? [])
        + ["[]"]
    }
    switch kind {
    case .leaf(let leaf):
      return edgeValues(of: leaf)
    case .optional:
      return values(of: element) + ["null"]
    case .enumeration:
      return cases.flatMap { enumCase in
        let name = "\"\(enumCase.name.string)\""
        return enumCase.payload == nil
          ? [name] : values(of: enumCase.payload).map { "{\(name):\($0)}" }
      }
    case .record, .object:
      return varying(fields.map { values(of: $0.layout) })
    case .dynamic:
      return likelyTypes.flatMap { content in
        values(of: content).map { "{\"$type\":\"\(content.name.json.string)\",\"$value\":\($0)}" }
      }
    default:
      return []
    }
  }

  /// What an existential may hold.
  var likelyTypes: [Layout] {
    let types =
      conformingTypes(of: type)
      ?? [String.self, CancellationError.self].filter(canHold).prefix(1).map { $0 }
    return types.map { Layout.of($0, options) }
  }

  /// All fields ordinary, and then one at a time at its edges.
  private func varying(_ choices: [[String]]) -> [String] {
    guard !choices.contains(where: \.isEmpty) else { return [] }
    func json(_ varied: Int?, _ value: String) -> String {
      let members = fields.indices.map {
        "\"\(fields[$0].name.json.string)\":\($0 == varied ? value : choices[$0][0])"
      }
      return "{" + members.joined(separator: ",") + "}"
    }
    let variants = choices.indices.flatMap { index in
      choices[index].enumerated().dropFirst().map { (rank: $0, json: json(index, $1)) }
    }
    let ordered = [json(nil, "")] + variants.sorted { $0.rank < $1.rank }.map(\.json)
    // A tuple may hold a nested action, none of whose cases may be lost.
    return isTuple ? ordered : Array(ordered.prefix(Self.mostPerPart))
  }

  private func edgeValues(of leaf: Leaf) -> [String] {
    switch leaf {
    case .bool: ["true", "false"]
    case .signed:
      ["1", "0", "-1", "\(Int64.max >> (64 - 8 * size))", "\(Int64.min >> (64 - 8 * size))"]
    case .unsigned: ["1", "0", "\(UInt64.max >> (64 - 8 * size))"]
    case .double, .float, .decimal, .duration: ["1", "0", "-1", "0.5", "1e18"]
    case .string: [#""a""#, #""""#, #""É 😀""#]
    default: [sampleJSON()]
    }
  }
}
