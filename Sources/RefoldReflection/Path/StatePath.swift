/// A path into a state, as Swift would write it: `accounts[2].balance`.
///
/// It is what a person types, what `.ignoring` takes, and how any result names a place.
package struct StatePath: Hashable, Codable, Sendable, CustomStringConvertible {
  package enum Component: Hashable, Codable, Sendable {
    /// A field, an enum case's payload, or `count`.
    case name(String)
    /// An array's index or a dictionary's key.
    case key(Literal)
    /// The array element with this id: `[id: "a"]`.
    case identity(Literal)
    /// `[*]`
    case every

    package var name: String? { if case .name(let name) = self { name } else { nil } }

    package var index: Int? {
      if case .key(.number(let number)) = self { Int(number.description) } else { nil }
    }
  }

  /// How many components a person is shown.
  package static var longestShown: Int { 18 }

  package var components: [Component]
  /// For a path that was typed, where each component starts in the text. Only messages use it.
  package var offsets: [Int] = []

  package init(_ components: [Component] = [], offsets: [Int] = []) {
    self.components = components
    self.offsets = offsets
  }

  /// Reads the description of a `generalized` path.
  package init(generalized text: String) {
    let words = text == "state" ? [] : text.replacing("[*]", with: ".*").split(separator: ".")
    self.init(words.prefix(LogFormat.deepestNesting).map { $0 == "*" ? .every : .name(String($0)) })
  }

  /// The path with `[*]` for every index and key, by which like changes are grouped.
  package var generalized: StatePath {
    StatePath(components.map { $0.name == nil ? .every : $0 })
  }

  package var description: String {
    var text = ""
    for component in components {
      switch component {
      case .name(let name): text += (text.isEmpty ? "" : ".") + name
      case .key(let key): text += "[\(key)]"
      case .identity(let id): text += "[id: \(id)]"
      case .every: text += "[*]"
      }
    }
    return text.isEmpty ? "state" : text
  }

  /// The description, without the middle of a very long path.
  package var brief: String {
    let kept = Self.longestShown / 3
    guard components.count > Self.longestShown else { return description }
    let (start, end) = (
      StatePath(Array(components.prefix(kept))), StatePath(components.suffix(kept))
    )
    return "\(start) … \(components.count - 2 * kept) levels … \(end)"
  }

  package func offset(ofComponent index: Int) -> Int {
    offsets.indices.contains(index) ? offsets[index] : 0
  }

  package func droppingFirst() -> StatePath {
    StatePath(Array(components.dropFirst()), offsets: Array(offsets.dropFirst()))
  }

  package func isAtOrUnder(_ other: StatePath) -> Bool { components.starts(with: other.components) }

  package static func == (lhs: StatePath, rhs: StatePath) -> Bool {
    lhs.components == rhs.components
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(components)
  }
}

extension StatePath {
  package init(_ steps: BorrowedArray<PathStep>, using arena: Arena) {
    self.init(
      steps.compactMap { step in
        if let index = step.index { return .key(.number(Decimal(index))) }
        return step.name.map { .name($0.string) }
          ?? step.key.map { .key(Literal($0, using: arena)) }
      })
  }
}

extension Change {
  /// Where the change is, as a value that outlives the differ.
  package func statePath(using arena: Arena) -> StatePath { StatePath(path, using: arena) }
}
