/// How records become the actions of one feature, whose type is erased here.
package struct ActionFormat: @unchecked Sendable {
  enum Method {
    case decodable(any Decodable.Type)
    /// By the type's stored fields.
    case layout
    /// They are left as JSON, for a reader with none of the app's types.
    case unread
    /// Returns false to skip the record.
    case custom((Data, Slot) throws -> Bool)
  }

  private(set) var method: Method
  let stride: Int
  let alignment: Int
  let destroy: @Sendable (Slot, Int) -> Void
  /// Is told each line before the app's own code decodes it, and `nil` after the last of a batch.
  package var willDecode: (_ line: Int?) -> Void = { _ in }
  package var vocabulary: Vocabulary = Vocabulary()
  /// Whether a `JSONDecoder` was given for a type that it cannot decode.
  package private(set) var hasUselessDecoder: Bool = false
  /// Whether Refold wrote the log, so that no other tool has had a hand in its values.
  private(set) var isRecorded: Bool = true
  private(set) var mayHaveChanges: Bool = false
  let type: Any.Type

  /// Reads a `Decodable` action by its conformance, and any other by its fields.
  ///
  /// - Parameter decoder: One with the app's strategies.
  package init<Action>(for type: Action.Type, decoder: JSONDecoder? = nil) {
    func method<T: Decodable>(for type: T.Type) -> Method {
      guard let decoder else { return .decodable(type) }
      return .custom { data, target in
        target.initialize(to: try decoder.decode(type, from: data))
        return true
      }
    }
    let decodable = type as? any Decodable.Type
    self.init(type, method: decodable.map { method(for: $0) } ?? .layout)
    hasUselessDecoder = decoder != nil && decodable == nil
  }

  package init<Action>(decode: @escaping (Data) throws -> Action?) {
    let method = Method.custom { data, target in
      guard let action = try decode(data) else { return false }
      target.initialize(to: action)
      return true
    }
    self.init(Action.self, method: method)
  }

  package static var unread: ActionFormat { ActionFormat(Void.self, method: .unread) }

  private init<Action>(_: Action.Type, method: Method) {
    self.type = Action.self
    self.method = method
    self.stride = MemoryLayout<Action>.stride
    self.alignment = MemoryLayout<Action>.alignment
    self.destroy = { $0.destroy(Action.self, count: $1) }
  }

  /// The format for one log. If that was written by fields, it is read so whatever the type has become.
  ///
  /// - Parameter dates: For a log that leaves that open.
  package func adapted(to opening: LogOpening?, dates: DateNumbers? = nil) -> ActionFormat {
    var format = opening?.header.isByFields == true && !isUnread ? ignoringConformance : self
    format.mayHaveChanges = opening?.header.mayHaveChanges == true
    format.vocabulary.isByFields = opening?.header.isByFields == true
    format.isRecorded = opening?.isRecorded == true
    format.vocabulary.dates = opening?.dates ?? dates
    return format
  }

  /// The format that the action would have if it were not `Decodable`.
  package var ignoringConformance: ActionFormat {
    var format = self
    format.method = .layout
    return format
  }

  /// Whether actions are rebuilt from their stored fields.
  package var isByLayout: Bool { if case .layout = method { true } else { false } }

  var layout: Layout { .of(type, for: .recordingAction) }

  /// Whether actions may be made on other threads. The app's own code runs on one, in order.
  var allowsThreads: Bool { isUnread || (isByLayout && layout.isBuiltWithoutAppCode) }

  var isUnread: Bool { if case .unread = method { true } else { false } }
}
