/// A Foundation type whose insides differ between equal values, or from one run to the next.
protocol Summarized {
  var summary: Any { get }
}

extension Locale: Summarized {
  var summary: Any { identifier }
}

extension TimeZone: Summarized {
  var summary: Any { identifier }
}

extension Calendar: Summarized {
  var summary: Any { substitute.value }
}

extension AttributedString: Summarized {
  typealias Piece = (text: String, attributes: [String])

  /// The descriptions of the attributes that a rebuilt text had.
  fileprivate enum Described: AttributedStringKey {
    typealias Value = [String]
    static let name: String = "RefoldDescribed"
  }

  var summary: Any { pieces }

  fileprivate var pieces: [Piece] {
    runs.map { run in
      // Attributes can be listed only through their description, a line each, in no fixed order.
      let lines = run.attributes.description.split(separator: "\n").filter { $0.count > 1 }
      return (
        text: String(characters[run.range]),
        attributes: run[Described.self]
          ?? lines.map { String($0.drop(while: \.isWhitespace)) }.sorted()
      )
    }
  }
}

// On Apple platforms it is `Codable`, attributes and all.
#if !canImport(Darwin)
  extension AttributedString: Substitutable {
    var substitute: Summary<[Piece]> { Summary(value: pieces) }

    init(substitute: Summary<[Piece]>) {
      self.init()
      for piece in substitute.value {
        var run = AttributedString(piece.text)
        if !piece.attributes.isEmpty { run[Described.self] = piece.attributes }
        append(run)
      }
    }
  }
#endif
