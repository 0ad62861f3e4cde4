/// How records become the actions of one feature, whose type is erased here.
package struct ActionFormat: @unchecked Sendable {
  enum Method {
    case decodable(any DecodableAction.Type)
    /// Returns false to skip the record.
    case custom((Data, Slot) throws -> Bool)
  }

  let method: Method
  let stride: Int
  let alignment: Int
  let isSendable: Bool
  let destroy: @Sendable (Slot, Int) -> Void
  package var vocabulary: Vocabulary = Vocabulary()

  /// - Parameter isSendable: Whether actions may be decoded on other threads.
  package init<Action: Decodable>(
    decoding type: Action.Type, isSendable: Bool
  ) {
    let method = Method.decodable(TypedAction<Action>.self)
    self.init(type, method: method, isSendable: isSendable)
  }

  /// Decodes on the thread that reads the log, with `decoder` if there is one.
  package init<Action: Decodable>(decoding type: Action.Type, with decoder: JSONDecoder?) {
    if let decoder {
      self.init { try decoder.decode(type, from: $0) }
    } else {
      self.init(decoding: type, isSendable: false)
    }
  }

  /// `decode` runs on the thread that reads the log.
  package init<Action>(
    decode: @escaping (Data) throws -> Action?
  ) {
    let method = Method.custom { data, target in
      guard let action = try decode(data) else { return false }
      target.initialize(to: action)
      return true
    }
    self.init(Action.self, method: method, isSendable: false)
  }

  private init<Action>(_: Action.Type, method: Method, isSendable: Bool) {
    self.method = method
    self.stride = MemoryLayout<Action>.stride
    self.alignment = MemoryLayout<Action>.alignment
    self.isSendable = isSendable
    self.destroy = { $0.destroy(Action.self, count: $1) }
  }
}

protocol DecodableAction: Sendable {
  /// Reads the action as it stands, or else, if the decoder is lenient, in another shape.
  static func decode(from decoder: ValueDecoder, into target: Slot) throws
}

private enum TypedAction<Action: Decodable>: DecodableAction {
  static func decode(from decoder: ValueDecoder, into target: Slot) throws {
    target.initialize(
      to: decoder.isLenient
        ? try decoder.decodeReshaped(Action.self) : try decoder.decode(Action.self))
  }
}
