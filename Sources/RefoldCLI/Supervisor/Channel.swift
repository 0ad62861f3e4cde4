/// One end of the line between a supervisor and its worker. A message is a line of JSON.
final class Channel {
  let file: File
  private let received: ByteBuffer = ByteBuffer()
  /// How much of what was received is known to hold no line end.
  private var searchedCount: Int = 0

  init(_ file: File) {
    self.file = file
  }

  func send(_ message: some Encodable) throws {
    try (Array(JSONEncoder().encode(message)) + [0x0A]).borrowing(file.write)
  }

  /// Reads what has come, and waits if nothing has. Returns false if the other side has gone.
  func receiveMore() -> Bool {
    (try? file.read(into: received, upTo: 1 << 16)) ?? 0 > 0
  }

  /// The next message, if all of it has been received.
  func take<Message: Decodable>(_ type: Message.Type) throws -> Message? {
    guard let found = received.bytes.part(searchedCount...).firstIndex(ofByte: 0x0A) else {
      searchedCount = received.count
      return nil
    }
    let (bytes, end) = (received.array, searchedCount + found)
    received.drain()
    received.append(contentsOf: Array(bytes[(end + 1)...]))
    searchedCount = 0
    return try JSONDecoder().decode(type, from: Data(bytes[..<end]))
  }

  /// Waits for the next message; `nil` if the other side has gone.
  func receive<Message: Decodable>(_ type: Message.Type) throws -> Message? {
    repeat {
      if let message = try take(type) { return message }
    } while receiveMore()
    return nil
  }
}
