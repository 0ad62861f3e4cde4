/// Prints every finding in a log as it is met, so that any number of them takes no more memory.
struct ListFindingsJob: Job {
  let log: LogReference
  let query: Query
  let wantsJSON: Bool

  func run(in context: JobContext) throws -> Verdict {
    let console = context.commandConsole
    let search = try Search(for: query, in: Log(log, in: context))
    var list = FindingList(for: search.goal, asJSON: wantsJSON, with: console.pen)
    let verdict = try search.explain(in: console.pen.style, isBrief: true) { finding in
      list.add(finding)
      try console.endEntry()
      return false
    }
    try list.finish(verdict)
    return verdict
  }
}
