/// Finds where `continue` or `reverse-continue` ends.
struct SeekJob: Job {
  struct Output: Codable {
    let step: Int
    /// That of the stop that it met, if it was one.
    let title: String?
  }

  let session: DebugSession
  let stops: [Stop]
  let isForward: Bool

  func run(in context: JobContext) throws -> Output {
    let timeline = try session.timeline(in: context)
    let tests = try stops.map { (title: $0.title, isMet: try $0.test(in: timeline.log)) }
    let divergences = Set(session.survey.divergences)
    var found = Output(step: isForward ? session.lastStep : 0, title: nil)
    func shouldStop(at step: Step) throws -> Bool {
      if step.number.isMultiple(of: 4096) {
        context.console?.showProgress("at step \(grouped(step.number))")
      }
      let title = try tests.first { try $0.isMet(step) }?.title
      guard title != nil || !step.failures.isEmpty || divergences.contains(step.number) else {
        return false
      }
      found = Output(step: step.number, title: title)
      return true
    }
    if !isForward {
      _ = try timeline.lastStep(through: session.position - 1, where: shouldStop)
    } else if session.position < session.lastStep {
      try timeline.visit(session.position + 1...session.lastStep, until: shouldStop)
    }
    return found
  }
}
