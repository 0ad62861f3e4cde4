/// The error that `body` throws, if it is of this type. In Swift 6.0, `#expect(throws:)` returns nothing.
func thrown<Thrown: Error>(_: Thrown.Type, by body: () throws -> Any) -> Thrown? {
  do {
    _ = try body()
    return nil
  } catch {
    return error as? Thrown
  }
}
