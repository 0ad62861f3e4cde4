/// A command line that cannot be run.
struct UsageError: Error, Codable, CustomStringConvertible {
  let description: String
  /// The usage line and where to read more.
  var usage: String?

  init(_ description: String, usage: String? = nil) {
    self.description = description
    self.usage = usage
  }
}

/// A command's positional arguments and options, checked against its definition.
struct Arguments {
  private(set) var positional: [String] = []
  private var values: [String: [String]] = [:]

  init(_ words: [String], for definition: CommandDefinition) throws(UsageError) {
    var words = words[...]
    while let word = words.popFirst() {
      if word == "--" {
        positional += words
        break
      }
      if word.hasPrefix("-"), word != "-", !word.hasPrefix("-@") {
        try readOption(word, from: &words, among: definition.options)
      } else {
        positional.append(word)
      }
    }
    let expected = definition.arguments
    if positional.count < expected.count, !expected[positional.count].isList {
      throw UsageError("\(expected[positional.count].name) is missing")
    }
    if positional.count > expected.count, expected.last?.isList != true {
      throw UsageError("unexpected argument '\(positional[expected.count])'")
    }
    if let missing = definition.options.first(where: { $0.isRequired && !has($0) }) {
      throw UsageError("\(missing.spelling) is missing")
    }
  }

  subscript(option: Option) -> String? { values[option.name]?.first }

  func all(_ option: Option) -> [String] { values[option.name] ?? [] }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  private mutating func readOption(
    _ word: String, from words: inout ArraySlice<String>, among options: [Option]
  )
    throws(UsageError)
  {
    let name = String(word.prefix { $0 != "=" })
    let attached = word.count > name.count ? String(word.dropFirst(name.count + 1)) : nil
    guard
      let option = options.first(where: {
        name == $0.spelling || name == $0.letter.map { "-\($0)" }
      })
    else {
      let nearest = options.map(\.spelling).correction(for: name)
      throw UsageError("no option named '\(name)'" + (nearest ?? ""))
    }
    guard let valueName = option.value else {
      guard attached == nil else { throw UsageError("\(name) takes no value") }
      values[option.name] = []
      return
    }
    guard attached != nil || words.first?.hasPrefix("--") == false,
      let value = attached ?? words.popFirst()
    else {
      throw UsageError("\(name) needs a value: \(valueName)")
    }
    guard option.choices.isEmpty || option.choices.contains(value) else {
      throw UsageError("\(name) takes \(option.choices.joined(separator: ", ")), not '\(value)'")
    }
    guard option.isRepeatable || !has(option) else { throw UsageError("\(name) is given twice") }
    values[option.name, default: []].append(value)
  }
}
