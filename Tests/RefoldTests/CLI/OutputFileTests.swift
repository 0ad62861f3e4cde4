import Foundation
import RefoldEngine
import Testing

@Suite(.startsPrograms)
@MainActor
struct OutputFileTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write(contents(of: fixture("transfer/same-account.ndjson")), to: "log.ndjson")
  }

  @Test(arguments: ["shrink log.ndjson -o", "report log.ndjson -o", "check log.ndjson --junit"])
  func aCommandReplacesOnlyWhatItWrote(command: String) throws {
    let other = try scratch.write(contents(of: fixture("transfer/completed.ndjson")), to: "other")
    let refused = try shell("refold \(command) other", in: scratch.path)
    #expect(refused.errors.contains("other exists, and this command did not write it"))
    #expect(try contents(of: other) == contents(of: fixture("transfer/completed.ndjson")))
    for _ in 0..<2 { #expect(try shell("refold \(command) own", in: scratch.path).status == 1) }
  }

  @Test(arguments: [
    ("shrink log.ndjson -o out", "out"), ("report log.ndjson -o out", "out"),
    ("check log.ndjson --junit out", "out"), ("check . --update --accept-failures", "log.expected"),
  ])
  func whatIsMadeFromAPrivateLogIsPrivate(command: String, name: String) throws {
    _ = try shell("umask 022; chmod 600 log.ndjson; refold \(command)", in: scratch.path)
    #expect(FileStatus(of: scratch[name])?.permissions == 0o600)
  }

  @Test func whatHoldsAPrivateStateIsPrivate() throws {
    let state = fixture("transfer/before.json")
    _ = try shell(
      "cp \(shellWord(state)) s.json; chmod 600 s.json; refold report log.ndjson --initial s.json -o out",
      in: scratch.path)
    #expect(FileStatus(of: scratch["out"])?.permissions == 0o600)
  }

  @Test func aMissingFolderIsNamed() throws {
    let outcome = try shell("refold shrink log.ndjson -o new/out", in: scratch.path)
    #expect(outcome.errors == "refold: error: there is no folder new/; make it first\n")
  }

  @Test func aRecordThatIsGivenASeedKeepsItsClockAndItsKeys() throws {
    enum Action: Decodable { case tap }
    let feature = Feature("f", initial: 0) { (count: inout Int, _: Action, _: ActionContext) in
      count += 1
    }
    let record = #"{"seq":1,"time":"2027-01-02T09:00:00.759+0200","type":"tap"}"#
    try record.write(toFile: scratch["tap.ndjson"], atomically: false, encoding: .utf8)
    _ = try refold(
      "debug", scratch["tap.ndjson"], input: "save \(scratch["saved.ndjson"])\n",
      features: [feature])
    #expect(
      try contents(of: scratch["saved.ndjson"]).split(separator: "\n").last.map(String.init)
        == #"{"seq":1,"time":"2027-01-02T09:00:00.759+02:00","seed":1,"action":\#(record)}"#)
  }

  @Test func anActionKeepsItsContextWhenOthersAreDropped() throws {
    struct Ticket {
      var id: UUID?
      var time: Date?
    }
    let feature = Feature("f", initial: Ticket()) {
      (ticket: inout Ticket, action: [String: Int], context: ActionContext) in
      if action["issue"] != nil { ticket = Ticket(id: context.uuid(), time: context.now) }
    }
    let log = try scratch.write(
      #"{"time":5,"action":{"wait":1}} {"wait":2} {"issue":1}"#, to: "t.ndjson")
    let state = try refold("state", log, features: [feature]).output
    let id = ActionContext(now: Date(), seed: 3).uuid()
    _ = try refold(
      "shrink", log, "--invariant", "id != '\(id)'", "-o", scratch["small.ndjson"],
      features: [feature])
    #expect(try contents(of: scratch["small.ndjson"]).split(separator: "\n").count == 2)
    #expect(
      try refold("state", scratch["small.ndjson"], features: [feature])
        == Outcome(status: 0, output: state))
  }
}
