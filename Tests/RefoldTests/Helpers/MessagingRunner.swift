import Foundation
import Testing

@testable import RefoldCLI

/// Stands in for the supervisor, for a feature that a test declares and no executable has.
///
/// As in a worker, a job is found by its type's name, it and its answer travel as JSON, and it gets a
/// context of its own. Only the process is shared, so a halt ends the tests.
final class MessagingRunner: JobRunner {
  let context: JobContext
  private var used: JobContext?

  init(_ context: JobContext) {
    self.context = context
  }

  var isolatesJobs: Bool { true }

  func confirmNoCarryOver(in _: LogReference) {}

  func run<Work: Job>(_ job: Work, _ options: JobOptions) throws -> Work.Output {
    try #require(_mangledTypeName(Work.self).flatMap(_typeByName) == Work.self)
    let worker = (options.reusesProcess ? used : nil) ?? JobContext(features: context.features)
    used = worker
    worker.inputs = context.inputs
    worker.options = try sent(options)
    try context.console?.flush()
    worker.console = context.console.map { own in
      let console = Console(results: own.results, diagnostics: own.diagnostics)
      console.settings = own.settings
      return console
    }
    let reply = WorkerReply { try sent(job).run(in: worker) }
    try worker.console?.flush()
    return try sent(reply).get()
  }

  func run<Work: Job>(each jobs: [(job: Work, options: JobOptions)], progress _: (Int) -> Void)
    -> [Result<Work.Output, any Error>]
  {
    jobs.map { work in Result { try MessagingRunner(context).run(work.job, work.options) } }
  }

  private func sent<Message: Codable>(_ message: Message) throws -> Message {
    try JSONDecoder().decode(Message.self, from: JSONEncoder().encode(message))
  }
}
