/// A part of a value that a log does not hold, or that cannot be rebuilt from one, and what to do about it.
package struct Obstacle: Error, Hashable, Codable, CustomStringConvertible {
  /// The raw values are part of the log format.
  package enum Cause: String, Codable {
    case closure, lock, mutableObject, offMainThread, privateStorage, noMetadata
    case objectInExistential, uncountedReference, cycle, otherIDs, otherSharing, customMirror
    case unnamedType, lossyCodable, tooDeep, tooLarge, leftOut
  }

  /// With `[*]` for indices and keys. It is empty where whatever reports it knows the place.
  package var path: String
  package let cause: Cause
  /// The type whose conformance would mend it.
  package let typeName: String

  package init(_ cause: Cause, at path: String = "", typeName: String) {
    self.path = path
    self.cause = cause
    self.typeName = typeName
  }

  package var description: String {
    (path.isEmpty ? "this" : "'\(path)'") + " cannot be rebuilt, as it is " + explanation
  }

  package var shownPath: String { path.isEmpty ? "the state" : path }

  /// What the part is, and then the line to add.
  package var explanation: String { [reason, remedy].compactMap { $0 }.joined(separator: "; ") }

  private var reason: String {
    switch cause {
    case .closure: "a closure, an address or a key path"
    case .lock: "guarded by a lock or an actor"
    case .mutableObject: "an object that another thread may be changing"
    case .offMainThread: "an observable model, which is read only on the main thread"
    case .privateStorage: "a value whose storage is private to its library"
    case .noMetadata: "a type that was built without reflection metadata"
    case .objectInExistential: "an object inside an existential"
    case .uncountedReference: "a weak or unowned reference to an object that the value does not own"
    case .cycle: "in a cycle that no optional field of an object closes"
    case .otherIDs: "a collection that would be rebuilt with other ids"
    case .otherSharing: "a state whose objects are shared in another way than the initial state's"
    case .customMirror: "a value whose mirror shows something other than it stores"
    case .unnamedType: "of a type that cannot be found by its name"
    case .lossyCodable: "a system value that its own Codable does not give back"
    case .tooDeep: "nested too deeply for a log"
    case .tooLarge: "larger than \(LogFormat.largestValue >> 20) MiB"
    case .leftOut: "among the recorder's unrecordedPaths"
    }
  }

  private var remedy: String? {
    let mark = "add: extension \(typeName): SafeToRecord {}"
    return switch cause {
    case .mutableObject, .offMainThread: "if only the thread that records changes it, " + mark
    case .objectInExistential: mark
    case .tooDeep, .tooLarge, .leftOut: nil
    case .closure, .lock, .privateStorage, .noMetadata, .uncountedReference, .cycle, .otherIDs,
      .otherSharing, .customMirror, .unnamedType, .lossyCodable:
      "add: extension \(typeName): Recordable { var recordedValue: <#Value#> { <#what to record#> }; "
        + "static func rebuilt(from value: <#Value#>) -> Self { <#make one#> } }"
    }
  }
}

extension JSONWriter {
  func write(_ obstacle: Obstacle) {
    object {
      self["path"].write(obstacle.path)
      self["type"].write(obstacle.typeName)
      self["cause"].write(obstacle.cause.rawValue)
    }
  }
}

extension JSONNode {
  /// The parts that a record says it does not hold whole.
  package var obstacles: [Obstacle] {
    guard let list = self[.unrecorded], list.kind == .array else { return [] }
    return list.children.map { entry in
      func text(_ key: StaticString) -> String {
        entry.key(key).flatMap { $0.value.isText ? $0.value.string : nil } ?? ""
      }
      return Obstacle(
        Obstacle.Cause(rawValue: text("cause")) ?? .privateStorage, at: text("path"),
        typeName: text("type"))
    }
  }

  /// Whether it stands in the place of a part that is not recorded.
  package var isUnrecorded: Bool { soleKey?.spells(FormKey.unrecorded) == true }
}
