extension Value {
  /// True proves that capturing `live` would give this value again. False proves nothing.
  ///
  /// It enters only the very objects that this capture did, and is several times quicker than another.
  package func isStill(_ live: Value) -> Bool {
    isStill(live, scratch: holdsReference ? Arena() : nil)
  }

  private func isStill(_ live: Value, scratch: Arena?) -> Bool {
    guard layout == live.layout else { return false }
    guard let scratch, holdsReference else { return hasSameBytes(as: live) }
    if Stack.isLow { return false }
    switch kind {
    case .object:
      let address = live.address.read(as: UnsafeRawPointer.self)
      return object?.address == Int(bitPattern: address) && hasFields(at: address, scratch: scratch)
    case .record:
      return hasFields(at: live.address, scratch: scratch)
    case .optional, .enumeration, .array:
      let (parts, liveParts) = (children(in: scratch), live.children(in: scratch))
      guard parts.count == liveParts.count, kind != .enumeration || tag == live.tag else {
        return false
      }
      return parts.indices.allSatisfy { parts[$0].isStill(liveParts[$0], scratch: scratch) }
    default:
      return false
    }
  }

  private func hasFields(at base: UnsafeRawPointer, scratch: Arena) -> Bool {
    for (index, declared) in layout.fields.enumerated() {
      guard case .direct = declared.access,
        field(index).isStill(
          Value(layout: declared.layout, address: base + declared.offset), scratch: scratch)
      else { return false }
    }
    return true
  }
}
