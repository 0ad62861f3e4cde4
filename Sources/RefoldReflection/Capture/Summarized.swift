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
  var summary: Any {
    runs.map { run in
      // Attributes can be listed only through their description, a line each, in no fixed order.
      let lines = run.attributes.description.split(separator: "\n").filter { $0.count > 1 }
      return (
        text: String(characters[run.range]),
        attributes: lines.map { String($0.drop(while: \.isWhitespace)) }.sorted()
      )
    }
  }
}
