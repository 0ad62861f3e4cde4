extension Finding {
  package func writeJSON(to output: ByteBuffer) {
    output.append("{\"invariant\":")
    output.append(quoted: violation.name.string, escaping: .json)
    output.append(",")
    writePlace(of: step, line: divergence?.line ?? step.line, to: output)
    output.append(",\"reason\":")
    output.append(quotedOrNull: violation.reason)
    if let diff = divergence?.diff {
      output.append(",\"divergence\":")
      JSONWriter(to: output).write(patch: diff.stateChanges, using: diff.arena)
    }
    output.append(",\"cause\":")
    guard let cause else { return output.append("null}") }
    output.append("{")
    writePlace(of: cause, line: cause.line, to: output)
    output.append(",\"changes\":")
    JSONWriter(to: output).write(patch: cause.diff.stateChanges, using: cause.diff.arena)
    output.append("}}")
  }

  private func writePlace(of step: Step, line: Int, to output: ByteBuffer) {
    output.append(
      verbatim: "\"step\":\(step.number),\"line\":\(line > 0 ? String(line) : "null"),\"action\":")
    output.append(quotedOrNull: step.action?.name.string)
  }
}

extension ByteBuffer {
  func append(quotedOrNull string: String?) {
    if let string { append(quoted: string, escaping: .json) } else { append("null") }
  }
}

extension JSONValue {
  init(_ integer: Int) {
    self = .number(String(integer))
  }

  init(_ string: String?) {
    self = string.map(Self.string) ?? .null
  }
}
