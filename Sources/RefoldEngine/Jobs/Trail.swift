/// A pass's hold on the breadcrumb. Every call of a user's code comes after an `enter`.
struct Trail {
  /// Thrown in place of running the code that is known not to return.
  struct KnownHalt: Error {}

  private let contents: UnsafeMutablePointer<Breadcrumb.Contents>
  private let haltStep: Int
  private let haltCode: Int

  /// Valid while the breadcrumb is.
  init(on breadcrumb: Breadcrumb, fileName: String, stoppingAt halt: Halt?) {
    breadcrumb.fileName = fileName
    contents = breadcrumb.address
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
  private static var unnumbered: [Halt.Activity] {
    [.engine, .reducer, .startingState, .decoding, .explaining]
  }

  @inline(__always)
  var code: Int {
    switch self {
    case .engine: 0
    case .reducer: 1
    case .startingState: 2
    case .decoding: 3
    case .explaining: 4
    case .property(let index): 8 &+ 2 &* index
    case .rule(let index): 9 &+ 2 &* index
    }
  }

  init(code: Int) {
    let index = (code - 8) / 2
    self =
      Self.unnumbered.first { $0.code == code } ?? (code % 2 == 0 ? .property(index) : .rule(index))
  }
}
