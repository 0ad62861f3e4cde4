/// Makes values of one type from their parts, for a caller that knows neither type.
protocol Assembler {
  /// - Parameter next: Fills a slot with the next part. A dictionary's keys and values take turns.
  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws
}

/// Why parts that are sound do not make a whole.
package enum AssemblyError: Error, CustomStringConvertible {
  case duplicate
  case invalid(Any.Type)
  case noRuntime

  package var description: String {
    switch self {
    case .duplicate: "two of these have the same key, id or value"
    case .invalid(let type): "this is not a valid \(shortName(of: type))"
    case .noRuntime: "objects cannot be rebuilt by a program that links Swift's runtime statically"
    }
  }
}

/// Turns the values of one type into another that stands for them, and back.
protocol Conversion: Assembler {
  static var formType: Any.Type { get }
  static func form(of value: Slot) -> Any
  /// As `assemble`, for a slot that holds a value already.
  static func restore(_ target: Slot, from form: (Slot) throws -> Void) throws
}

enum OwnConversion<T: Recordable>: Conversion {
  static var formType: Any.Type { T.RecordedValue.self }

  static func form(of value: Slot) -> Any { value.load(as: T.self).recordedValue }

  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    target.initialize(to: try T.rebuilt(from: Slot.taking(T.RecordedValue.self, from: next)))
  }

  static func restore(_ target: Slot, from form: (Slot) throws -> Void) throws {
    var value = target.load(as: T.self)
    try value.restore(from: Slot.taking(T.RecordedValue.self, from: form))
    target.modify { (old: inout T) in old = value }
  }
}

enum StandardConversion<T: StandardForm>: Conversion {
  static var formType: Any.Type { T.Form.self }

  static func form(of value: Slot) -> Any { value.load(as: T.self).form }

  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    target.initialize(to: try make(from: next))
  }

  static func restore(_ target: Slot, from form: (Slot) throws -> Void) throws {
    let value = try make(from: form)
    target.modify { (old: inout T) in old = value }
  }

  private static func make(from form: (Slot) throws -> Void) throws -> T {
    guard let value = T(form: try Slot.taking(T.Form.self, from: form)) else {
      throw AssemblyError.invalid(T.self)
    }
    return value
  }
}
