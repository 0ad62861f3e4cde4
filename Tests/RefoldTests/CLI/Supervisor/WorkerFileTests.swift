import Foundation
import Testing

/// The files and pipes that workers share.
@Suite(.startsPrograms)
struct WorkerFileTests {
  @Test func aSearchTakesMoreLogsThanCanBeOpenAtOnce() throws {
    let scratch = try Scratch()
    for number in 1...40 { try scratch.write(#""incrementTapped""#, to: "\(number).ndjson") }
    let outcome = try shell(
      "ulimit -n 64; refold explore *.ndjson --feature counter --steps 40", in: scratch.path)
    #expect(outcome.status == 0, "\(outcome.errors)")
  }

  @Test(arguments: [12, 16, 20])
  func runningOutOfFilesIsNotTheAppsFault(limit: Int) throws {
    let outcome = try shell("ulimit -n \(limit); refold replay fixtures/transfer/completed.ndjson")
    #expect(outcome.status == 2)
    #expect(outcome.errors.hasSuffix("Too many open files\n"))
  }

  /// The first worker ends at the finding, while another of its threads reads ahead.
  @Test func nothingOfAPipeIsLostBetweenWorkers() throws {
    let scratch = try Scratch()
    let filler = String(repeating: "{\"updateAmount\":12.5}\n", count: 6000)
    try scratch.write(filler + "{\"updateAmount\":-5}\n" + filler + filler, to: "log")
    let direct = try shell("refold bisect - --all < log", in: scratch.path)
    #expect(direct.output.contains("step 6001"))
    for _ in 0..<3 {
      #expect(try shell("cat log | refold bisect - --all", in: scratch.path) == direct)
    }
  }
}
