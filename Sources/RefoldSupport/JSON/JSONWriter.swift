/// Writes compact JSON to a buffer.
///
/// ```swift
/// json.object {
///   json["step"].write(8)
///   json["violations"].array(of: names, each: json.write)
/// }
/// ```
///
/// It keeps no state: whether a comma is due shows in the last byte that was written.
@usableFromInline
package struct JSONWriter {
  @usableFromInline package let output: ByteBuffer

  @inlinable package init(to output: ByteBuffer) {
    self.output = output
  }

  /// What `write` puts in a fresh buffer.
  package static func string(_ write: (JSONWriter) throws -> Void) rethrows -> String {
    try ByteBuffer.string { try write(JSONWriter(to: $0)) }
  }

  /// Writes a key, whose value must be written next.
  @inlinable package subscript(key: StaticString) -> JSONWriter {
    @inline(__always) get { self[escaped: Bytes(key)] }
  }

  /// As the plain subscript, for a key that may hold anything.
  package subscript(text key: String) -> JSONWriter {
    write(key)
    output.append(":")
    return self
  }

  /// As the plain subscript, for a key that has been escaped ahead of time.
  @inlinable package subscript(escaped key: Bytes) -> JSONWriter {
    output.append(key: key, afterComma: needsComma)
    return self
  }

  @inlinable @inline(__always)
  package func object(_ writeMembers: () throws -> Void) rethrows {
    beginValue()
    output.append("{")
    try writeMembers()
    output.append("}")
  }

  @inlinable @inline(__always)
  package func array(_ writeElements: () throws -> Void) rethrows {
    beginValue()
    output.append("[")
    try writeElements()
    output.append("]")
  }

  @inlinable @inline(__always)
  package func array<Element>(of elements: some Sequence<Element>, each write: (Element) -> Void) {
    array {
      for element in elements { write(element) }
    }
  }

  /// An object, and the line end that makes it a record.
  @inlinable @inline(__always)
  package func record(_ writeMembers: () throws -> Void) rethrows {
    try object(writeMembers)
    output.append("\n")
  }

  /// A string whose content `write` appends to the output, already escaped.
  @inlinable @inline(__always)
  package func quoted(_ write: () -> Void) {
    beginValue()
    output.append("\"")
    write()
    output.append("\"")
  }

  package func write(_ string: String?) {
    guard let string else { return writeNull() }
    quoted { output.append(string, escaping: .json) }
  }

  package func write(_ integer: Int?) {
    guard let integer else { return writeNull() }
    beginValue()
    output.append(integer: integer)
  }

  package func write(_ bool: Bool) {
    write(json: bool ? "true" : "false")
  }

  package func writeNull() {
    write(json: "null")
  }

  /// Writes a value that is already JSON.
  package func write(json text: String) {
    beginValue()
    output.append(verbatim: text)
  }

  /// Writes a value that was read, without its blanks and comments.
  package func write(_ node: JSONNode) {
    if Stack.isLow { return Stack.onFresh { write(node) } }
    switch node.kind {
    case .object:
      object {
        for key in node.children { self[escaped: key.content].write(key.value) }
      }
    case .array:
      array(of: node.children, each: write)
    default:
      beginValue()
      output.append(node.bytes)
    }
  }

  /// Call this before appending a value to the output by other means.
  @inlinable @inline(__always)
  package func beginValue() {
    if needsComma { output.append(",") }
  }

  @inlinable var needsComma: Bool {
    let last = output.lastByte
    return last != UInt8(ascii: ":") && last != UInt8(ascii: "{") && last != UInt8(ascii: "[")
      && last != 0x0A
  }
}

extension JSONNode {
  /// The value on one line.
  package var compact: String { JSONWriter.string { $0.write(self) } }
}
