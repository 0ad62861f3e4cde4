/// How records become the actions of one feature, whose type is erased here.
package struct ActionFormat: Sendable {
  enum Reading: Sendable {
    case decodable(any DecodableAction.Type)
    /// Returns false to skip the record.
    case custom(@Sendable (Data, UnsafeMutableRawPointer) throws -> Bool)
  }

  let reading: Reading
  let stride: Int
  let alignment: Int
  let isSendable: Bool
  let destroy: @Sendable (UnsafeMutableRawPointer, Int) -> Void
  package var vocabulary: Vocabulary

  /// - Parameter isSendable: Whether actions may be decoded on other threads.
  package init<Action: Decodable>(
    decoding type: Action.Type, isSendable: Bool, vocabulary: Vocabulary
  ) {
    let reading = Reading.decodable(TypedAction<Action>.self)
    self.init(type, reading: reading, isSendable: isSendable, vocabulary: vocabulary)
  }

  /// `decode` runs on the thread that reads the log.
  package init<Action>(
    decode: @escaping @Sendable (Data) throws -> Action?, vocabulary: Vocabulary
  ) {
    let reading = Reading.custom { data, target in
      guard let action = try decode(data) else { return false }
      target.initializeMemory(as: Action.self, to: action)
      return true
    }
    self.init(Action.self, reading: reading, isSendable: false, vocabulary: vocabulary)
  }

  private init<Action>(_: Action.Type, reading: Reading, isSendable: Bool, vocabulary: Vocabulary) {
    self.reading = reading
    self.stride = MemoryLayout<Action>.stride
    self.alignment = MemoryLayout<Action>.alignment
    self.isSendable = isSendable
    self.destroy = { $0.assumingMemoryBound(to: Action.self).deinitialize(count: $1) }
    self.vocabulary = vocabulary
  }
}

protocol DecodableAction: Sendable {
  /// Reads the action as it stands, or else, if the place is lenient, in another shape.
  static func decode(from place: Place, into target: UnsafeMutableRawPointer) throws
}

private enum TypedAction<Action: Decodable>: DecodableAction {
  static func decode(from place: Place, into target: UnsafeMutableRawPointer) throws {
    target.assumingMemoryBound(to: Action.self).initialize(
      to: place.isLenient ? try place.decodeReshaped(Action.self) : try place.decode(Action.self))
  }
}
