extension ActionFormat {
  static func decoding(_ type: (some Decodable).Type, isSendable: Bool) -> ActionFormat {
    ActionFormat(decoding: type, isSendable: isSendable, vocabulary: .reflected)
  }

  static func calling<Action>(_ decode: @escaping @MainActor (Data) throws -> Action?)
    -> ActionFormat
  {
    // Such a format is only used on the thread that reads the log, which is the main one.
    ActionFormat(
      decode: { data in try MainActor.assumeIsolated { Unchecked(value: try decode(data)) }.value },
      vocabulary: .reflected)
  }

  static func using<Action: Decodable>(_ decoder: JSONDecoder, for _: Action.Type) -> ActionFormat {
    let type = Unchecked(value: Action.self)
    return calling { try decoder.decode(type.value, from: $0) }
  }

  private struct Unchecked<Wrapped>: @unchecked Sendable {
    let value: Wrapped
  }
}

extension Vocabulary {
  package static var reflected: Vocabulary { Vocabulary { enumCases(of: $0) } }
}
