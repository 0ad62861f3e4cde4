/// The cases of any enum, each with its value where it has no payload; `nil` for other types.
package func enumCases(of type: Any.Type) -> [(name: String, value: Any?)]? {
  let metadata = TypeMetadata(type)
  guard metadata.kind == .enumeration, let cases = metadata.enumCases else { return nil }
  let operations = typeOperations(for: type)
  return withUnsafeTemporaryAllocation(byteCount: metadata.stride, alignment: metadata.alignment) {
    memory in
    cases.enumerated().map { tag, enumCase in
      guard enumCase.payload == nil, let address = memory.baseAddress else {
        return (enumCase.name, nil)
      }
      metadata.setEnumTag(tag, at: address)
      return (enumCase.name, operations.load(from: address))
    }
  }
}
