/// A model may keep its own recorder, which is then no part of its state.
extension Recorder: Recordable {
  /// Nothing.
  public var recordedValue: Void { () }

  /// Always throws, since only the app can make one.
  public static func rebuilt(from _: Void) throws -> Recorder {
    throw Obstacle(.privateStorage, typeName: "Recorder")
  }
}
