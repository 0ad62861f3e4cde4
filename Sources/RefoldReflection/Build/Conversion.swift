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
  associatedtype Form

  static var runsAppCode: Bool { get }

  static func form(of subject: Subject) -> Form
  static func subject(from form: Form) throws -> Subject
  /// By default the subject is replaced.
  static func restore(_ subject: inout Subject, from form: Form) throws
}

extension Conversion {
  static var runsAppCode: Bool { true }
  static var formType: Any.Type { Form.self }

  static func restore(_ subject: inout Subject, from form: Form) throws {
    subject = try self.subject(from: form)
  }

  static func form(ofValueIn slot: Slot) -> Any {
    Stack.callingApp { form(of: slot.load(as: Subject.self)) }
  }

  static func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    target.initialize(to: try subject(from: Slot.taking(Form.self, from: next)))
  }

  /// As `assemble`, for a slot that holds a value already.
  static func restore(valueIn target: Slot, from form: (Slot) throws -> Void) throws {
    var subject = target.load(as: Subject.self)
    try restore(&subject, from: Slot.taking(Form.self, from: form))
    target.modify { (old: inout Subject) in old = subject }
  }
}

enum OwnConversion<Subject: Recordable>: Conversion {
  static func form(of subject: Subject) -> Subject.RecordedValue { subject.recordedValue }

  static func subject(from form: Subject.RecordedValue) throws -> Subject {
    try Subject.rebuilt(from: form)
  }

  static func restore(_ subject: inout Subject, from form: Subject.RecordedValue) throws {
    try subject.restore(from: form)
  }
}

enum StandardConversion<Subject: StandardForm>: Conversion {
  static var runsAppCode: Bool { false }

  static func form(of subject: Subject) -> Subject.Form { subject.form }

  static func subject(from form: Subject.Form) throws -> Subject {
    guard let subject = Subject(form: form) else { throw AssemblyError.invalid(Subject.self) }
    return subject
  }
}

/// For an enum whose cases the runtime cannot name, such as an app's own `@objc` one.
enum RawConversion<Subject: RawRepresentable>: Conversion {
  static func form(of subject: Subject) -> Summary<Subject.RawValue> {
    Summary(value: subject.rawValue)
  }

  static func subject(from form: Summary<Subject.RawValue>) throws -> Subject {
    guard let subject = Subject(rawValue: form.value) else {
      throw AssemblyError.invalid(Subject.self)
    }
    return subject
  }
}

enum ObservedConversion<Subject: ObservedWrapper>: Conversion {
  static func form(of subject: Subject) -> Subject.Value { subject.currentValue }

  static func subject(from form: Subject.Value) -> Subject { Subject(initialValue: form) }

  static func restore(_ subject: inout Subject, from form: Subject.Value) {
    subject.currentValue = form
  }
}
