/// Notes in the breadcrumb which of the app's closures is running, so that a crash can be laid to it.
///
/// Every call of one comes after an `enter`.
struct ActivityTracker {
  private let contents: UnsafeMutablePointer<Breadcrumb.Contents>
  private let haltStep: Int
  private let haltActivity: Halt.Activity?

  /// Valid while the context is.
  init(through fileName: String, in context: JobContext) {
    context.breadcrumb.fileName = fileName
    contents = context.breadcrumb.address
    let halt = context.knownHalt
    haltStep = halt?.step ?? -1
    haltActivity = halt?.activity
    begin(step: 0, line: 0)
  }

  func begin(step: Int, line: Int) {
    contents.pointee.stepSerial &+= 1
    contents.pointee.step = step
    contents.pointee.line = line
  }

  @inline(__always)
  func enter(_ activity: Halt.Activity) throws(KnownHalt) {
    if contents.pointee.step == haltStep, activity == haltActivity { throw KnownHalt() }
    contents.pointee.activity = activity
  }

  func leave() {
    contents.pointee.activity = .engine
  }

  func during<Result>(_ activity: Halt.Activity, _ body: () throws -> Result) throws -> Result {
    try enter(activity)
    defer { leave() }
    return try body()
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
