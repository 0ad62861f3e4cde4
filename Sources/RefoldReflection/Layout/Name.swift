/// The name of a field, case or type, spelled ahead of time for each output.
///
/// Names are never freed, and two that are spelled alike are one, so comparing them is free.
package struct Name: Hashable, @unchecked Sendable {
  private struct Spellings {
    var number: Int
    var string: String
    var text: Bytes
    var json: Bytes
    var pointer: Bytes
  }

  private static let known: Locked<[[String?]: Name]> = Locked([:])

  private let spellings: Immortal<Spellings>

  /// - Parameter key: The name in JSON, where it is not the name in Swift.
  package init(_ string: String, key: String? = nil) {
    self = Self.known.locked { known in
      if let name = known[[string, key]] { return name }
      let name = Name(new: string, key: key, number: known.count)
      known[[string, key]] = name
      return name
    }
  }

  private init(new string: String, key: String?, number: Int) {
    func spelled(by write: (ByteBuffer) -> Void) -> Bytes {
      let buffer = ByteBuffer(capacity: 64)
      write(buffer)
      let count = buffer.count
      buffer.append(0, times: ByteBuffer.slack)
      return withExtendedLifetime(buffer) { Bytes(immortal: buffer.bytes) }.part(..<count)
    }
    spellings = Immortal(
      Spellings(
        number: number, string: string,
        text: spelled { $0.append(string, escaping: .terminal) },
        json: spelled { $0.append(key ?? string, escaping: .json) },
        pointer: spelled { $0.append(key ?? string, escaping: .jsonPointer) }))
  }

  /// Its place among the names that this process has made.
  package var number: Int { spellings.value.number }

  /// Other modules would reach a synthesized one only through its protocol.
  package static func == (a: Name, b: Name) -> Bool { a.spellings == b.spellings }

  package var string: String { spellings.value.string }
  /// Safe to print on a terminal.
  var text: Bytes { spellings.value.text }
  /// Escaped for the inside of a JSON string.
  package var json: Bytes { spellings.value.json }
  var pointer: Bytes { spellings.value.pointer }
}

extension ByteBuffer {
  /// Appends a name as a terminal can safely show it.
  package func append(_ name: Name) {
    append(padded: name.text)
  }
}
