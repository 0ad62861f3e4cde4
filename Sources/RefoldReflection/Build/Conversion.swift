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
  associatedtype Subject
  associatedtype Substitute

  static var runsAppCode: Bool { get }

  static func substitute(of subject: Subject) -> Substitute
  static func subject(from substitute: Substitute) throws -> Subject
  /// By default the subject is replaced.
  static func restore(_ subject: inout Subject, from substitute: Substitute) throws
}

extension Conversion {
  static var runsAppCode: Bool { true }
  static var substituteType: Any.Type { Substitute.self }

  static func restore(_ subject: inout Subject, from substitute: Substitute) throws {
    subject = try self.subject(from: substitute)
  }

  static func substitute(ofValueIn slot: Slot) -> Any {
    Stack.callingApp { substitute(of: slot.load(as: Subject.self)) }
  }

  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    target.initialize(to: try subject(from: Slot.taking(Substitute.self, from: next)))
  }

  /// As `assemble`, for a slot that holds a value already.
  static func restore(valueIn target: Slot, from substitute: (Slot) throws -> Void) throws {
    var subject = target.load(as: Subject.self)
    try restore(&subject, from: Slot.taking(Substitute.self, from: substitute))
    target.modify { (old: inout Subject) in old = subject }
  }
}

enum OwnConversion<Subject: Recordable>: Conversion {
  static func substitute(of subject: Subject) -> Subject.RecordedValue { subject.recordedValue }

  static func subject(from substitute: Subject.RecordedValue) throws -> Subject {
    try Subject.rebuilt(from: substitute)
  }

  static func restore(_ subject: inout Subject, from substitute: Subject.RecordedValue) throws {
    try subject.restore(from: substitute)
  }
}

enum StandardConversion<Subject: Substitutable>: Conversion {
  static var runsAppCode: Bool { false }

  static func substitute(of subject: Subject) -> Subject.Substitute { subject.substitute }

  static func subject(from substitute: Subject.Substitute) throws -> Subject {
    guard let subject = Subject(substitute: substitute) else {
      throw AssemblyError.invalid(Subject.self)
    }
    return subject
  }
}

/// For an enum whose cases the runtime cannot name, such as an app's own `@objc` one.
enum RawConversion<Subject: RawRepresentable>: Conversion {
  static func substitute(of subject: Subject) -> Summary<Subject.RawValue> {
    Summary(value: subject.rawValue)
  }

  static func subject(from substitute: Summary<Subject.RawValue>) throws -> Subject {
    guard let subject = Subject(rawValue: substitute.value) else {
      throw AssemblyError.invalid(Subject.self)
    }
    return subject
  }
}

enum ObservedConversion<Subject: ObservedWrapper>: Conversion {
  static func substitute(of subject: Subject) -> Subject.Value { subject.currentValue }

  static func subject(from substitute: Subject.Value) -> Subject {
    Subject(initialValue: substitute)
  }

  static func restore(_ subject: inout Subject, from substitute: Subject.Value) {
    subject.currentValue = substitute
  }
}
