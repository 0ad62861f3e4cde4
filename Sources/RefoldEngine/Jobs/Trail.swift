/// A pass's hold on the breadcrumb. Every call of a user's code comes after an `enter`.
struct Trail {

  private let contents: UnsafeMutablePointer<Breadcrumb.Contents>
  private let haltStep: Int
  private let haltCode: Int

  /// Valid while the context is.
  init(through fileName: String, in context: JobContext) {
    context.breadcrumb.fileName = fileName
    contents = context.breadcrumb.address
    let halt = context.knownHalt
    haltStep = halt?.step ?? -1
    haltCode = halt?.activity.code ?? -1
    begin(step: 0, line: 0)
  }

  @inline(__always)
  func begin(step: Int, line: Int) {
    contents.pointee.stepSerial &+= 1
    contents.pointee.step = step
    contents.pointee.line = line
  }

  @inline(__always)
  func enter(_ activity: Halt.Activity) throws(KnownHalt) {
    if contents.pointee.step == haltStep, activity.code == haltCode { throw KnownHalt() }
    contents.pointee.activityCode = activity.code
  }

  @inline(__always)
  func leave() {
    contents.pointee.activityCode = Halt.Activity.engine.code
  }

  func during<Result>(_ activity: Halt.Activity, _ body: () throws -> Result) throws -> Result {
    try enter(activity)
    defer { leave() }
    return try body()
  }
}

extension Halt.Activity {
  /// The activity as one number, which is all that a breadcrumb has time for.
  @inline(__always)
  var code: Int {
    switch self {
    case .engine: 0
    case .reducer: 1
    case .startingState: 2
    case .initialAgain: 3
    case .decoding: 4
    case .explaining: 5
    case .declaration: 9
    case .property(let index): index &<< 4 | 6
    case .rule(let index): index &<< 4 | 7
    case .ruleInput(let index): index &<< 4 | 8
    }
  }

  init(code: Int) {
    let index = code >> 4
    let candidates: [Halt.Activity] = [
      .reducer, .startingState, .initialAgain, .decoding, .explaining, .declaration,
      .property(index),
      .rule(index), .ruleInput(index),
    ]
    self = candidates.first { $0.code == code } ?? .engine
  }
}

extension Halt {
  /// The halt with the name of its property or rule.
  func named(in feature: AnyFeature) -> Halt {
    var named = self
    switch activity {
    case .property(let index): named.culpritName = feature.properties[index].name.string
    case .rule(let index), .ruleInput(let index): named.culpritName = feature.invariants[index].name
    default: break
    }
    return named
  }
}
