/// Makes up values from their types alone, in the form that a log has by fields.
enum ValueGuesser {
  /// One value of each part, to show a person what a record looks like.
  case sample
  /// An ordinary value first, and then some at the edges. An enum gives all its cases.
  case edges

  private static let mostPerPart: Int = 12

  func values(of layout: Layout, inside outer: [Layout] = []) -> [String] {
    guard outer.count < 12, !outer.contains(layout), layout.recipe.method != .impossible else {
      return []
    }
    let all = allValues(of: layout) { part in
      part.map { values(of: $0, inside: outer + [layout]) } ?? []
    }
    return self == .sample ? Array(all.prefix(1)) : all
  }

  /// An object of a record's fields, given the JSON of each.
  static func object(of record: Layout, _ value: (Int) -> String) -> String {
    JSONWriter.string { json in
      json.object {
        for index in record.fields.indices {
          json[record.fields[index].name].write(json: value(index))
        }
      }
    }
  }

  private func allValues(of layout: Layout, _ values: (Layout?) -> [String]) -> [String] {
    if let substitute = layout.substitute { return values(substitute) }
    if layout.recipe.method == .collection {
      guard let element = values(layout.recipe.content).first else { return ["[]"] }
      guard layout.recipe.key != nil else {
        return ["[\(element)]", "[\(element),\(element)]", "[]"]
      }
      // `Codable` cannot read pairs.
      guard self == .edges else { return [layout.hasPlainKeys ? "{}" : "[]"] }
      return values(layout.recipe.key).prefix(1).map { "[[\($0),\(element)]]" } + ["[]"]
    }
    switch layout.kind {
    case .leaf(let leaf):
      return self.values(of: leaf, in: layout)
    case .optional:
      return values(layout.element) + ["null"]
    case .enumeration:
      return layout.cases.flatMap { enumCase in
        let name = "\"\(enumCase.name.string)\""
        return enumCase.payload == nil ? [name] : values(enumCase.payload).map { "{\(name):\($0)}" }
      }
    case .record, .object:
      return varying(layout, among: layout.fields.map { values($0.layout) })
    case .dynamic:
      return layout.likelyTypes.flatMap { content in
        values(content).map {
          "{\"\(FormKey.type)\":\"\(content.name.json.string)\",\"\(FormKey.value)\":\($0)}"
        }
      }
    default:
      return []
    }
  }

  /// All fields ordinary, and then one at a time at its edges.
  private func varying(_ record: Layout, among choices: [[String]]) -> [String] {
    guard !choices.contains(where: \.isEmpty) else { return [] }
    let variants = choices.indices.flatMap { varied in
      choices[varied].enumerated().dropFirst().map { rank, value in
        (rank: rank, json: Self.object(of: record) { $0 == varied ? value : choices[$0][0] })
      }
    }
    let ordered =
      [Self.object(of: record) { choices[$0][0] }]
      + variants.sorted { $0.rank < $1.rank }.map(\.json)
    // A tuple may hold a nested action, none of whose cases may be lost.
    return record.isTuple ? ordered : Array(ordered.prefix(Self.mostPerPart))
  }

  private func values(of leaf: Leaf, in layout: Layout) -> [String] {
    let unusedBits = 64 - 8 * layout.size
    return switch leaf {
    case .bool: ["true", "false"]
    case .signed: ["1", "0", "-1", "\(Int64.max >> unusedBits)", "\(Int64.min >> unusedBits)"]
    case .unsigned: ["1", "0", "\(UInt64.max >> unusedBits)"]
    case .double, .float, .decimal, .duration: ["1", "0", "-1", "0.5", "1e18"]
    case .string: [self == .sample ? #""text""# : #""a""#, #""""#, #""É 😀""#]
    case .text: [layout.type == Character.self ? #""a""# : #""text""#]
    case .date: [#""2027-01-02T09:00:00Z""#]
    case .uuid: [#""00000000-0000-4000-8000-000000000000""#]
    case .data: [#""""#]
    case .wideNumber, .symbol, .json: ["1"]
    }
  }
}

extension Layout {
  /// What an existential may hold.
  var likelyTypes: [Layout] {
    let types =
      Conformer.all(of: type)?.map(\.type)
      ?? [String.self, CancellationError.self].filter(canHold).prefix(1).map { $0 }
    return types.map { Layout.of($0, options) }
  }

  var sampleJSON: String {
    (isDescribed ? nil : ValueGuesser.sample.values(of: self).first) ?? "null"
  }
}
