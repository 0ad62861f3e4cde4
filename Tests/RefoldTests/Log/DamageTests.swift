import Foundation
import RefoldLog
import Testing
import Transfer

/// Logs as people save, type and damage them.
struct DamageTests {
  private static let records: [String] = [
    #"{"loadAccounts":{}}"#,
    "{\"selectFromAccount\":{\"id\":\"1\",\"name\":\"Ż \u{2028}\u{85} \\ud83d\\ude00 ✈️ // #\",\"balance\":null}}",
    #"{"updateAmount":-1.25e1}"#, #""resetError""#,
  ]
  private static let clean: String = records.joined(separator: "\n") + "\n"
  private static let actions: [TransferAction] = [
    .loadAccounts, .selectFromAccount(Account(id: "1", name: "Ż \u{2028}\u{85} 😀 ✈️ // #")),
    .updateAmount(Decimal(-125) / 10), .resetError,
  ]
  private static let variants: [String] = [
    clean, "\u{FEFF}" + clean, records.joined(separator: "\r\n") + "\r\n",
    records.joined(separator: "\n\n  \n"),
    "// saved from a ticket\n" + records.joined(separator: " # note {\n"),
    "```json\n" + clean + "```\n",
    "[" + records.joined(separator: ",") + "]",
    "[\n  " + records.joined(separator: ",\n  ") + "\n]\n",
    clean.replacing(":{", with: ":\n{\n  // why\n  "), records.joined(separator: ",\n"),
    records.joined(separator: "\r"),
  ]

  @Test(arguments: variants)
  func sameAsCleanAtAnyChunkSize(text: String) {
    let lines = read(text.utf8, as: TransferAction.self).lines
    for size in [1, 2, 3, 7, 64, 1 << 16] {
      for reading in [
        read(text.utf8, as: TransferAction.self, batchSize: size),
        read(text.utf8, as: TransferAction.self, largestRead: size),
      ] {
        #expect(reading.actions == Self.actions, "\(size): \(reading.error ?? "")")
        #expect(reading.lines == lines)
        #expect(reading.warnings.isEmpty)
      }
    }
  }

  @Test(arguments: ["", "\n", "\0\0\0"])
  func aLogCutAnywhereReplaysItsWholeRecords(ending: String) {
    let bytes = Array(Self.clean.utf8)
    let ends = bytes.indices.filter { bytes[$0] == 0x0A }
    for length in 0...bytes.count {
      let reading = read(bytes[..<length] + ending.utf8, as: TransferAction.self, batchSize: 16)
      let wholeCount = ends.count { $0 <= length }
      let isBetweenRecords = length == 0 || ends.contains(length) || ends.contains(length - 1)
      #expect(reading.actions == Array(Self.actions.prefix(wholeCount)), "cut at \(length)")
      #expect(
        reading.warnings.count == (isBetweenRecords && !ending.contains("\0") ? 0 : 1),
        "cut at \(length)")
      #expect(
        reading.error == (wholeCount == 0 ? "log: error: the log holds no actions" : nil),
        "cut at \(length)")
    }
  }

  @Test(arguments: [
    (#"{"updateAmount":"12,50"}"#, #"2:17: error: updateAmount: "12,50" is not a number"#),
    (#"{"updateAmount":"5abc"}"#, #"2:17: error: updateAmount: "5abc" is not a number"#),
    (#"{"updateAmount":12,50}"#, "2:20: error: expected a key; if this is a decimal comma"),
    (
      #"{"updateAmount":1.00000000000000000000000000000000000000001}"#,
      "2:17: error: updateAmount: Decimal cannot hold"
    ),
    (#"{"updateAmount":1e200}"#, "2:17: error: updateAmount: Decimal cannot hold 1e200 exactly"),
    (#"{"updateAmount":1,"updateAmount":2}"#, "2:19: error: this key appears twice"),
    (
      #"{"updateAmont":1}"#,
      "2:1: error: no action named 'updateAmont'; did you mean 'updateAmount'?"
    ),
    (
      #"{"accountsLoaded":[{"id":"é","name":7}]}"#,
      "2:37: error: accountsLoaded[0].name: expected a string, found a number"
    ),
    (
      #"{"type":"selectToAccount","payload":{"id":"1"}}"#,
      "2:37: error: selectToAccount: 'name' is missing"
    ),
    (#"{"updateAmount":{"_0":"#, "2:23: error: this record breaks off"),
    (#"{"updateAmount":1"#, "2:18: error: this record breaks off"),
    (#"{"updateAmount":1,}"#, "2:19: error: expected something after the comma"),
    (#"{“updateAmount”:1}"#, "2:2: error: JSON needs straight double quotes"),
    (#"{"updateAmount":<private>}"#, "2:17: error: the system log hid"),
    (
      #"2027-01-02 09:00:00 Bank[42] {"resetError":{}}"#,
      "2:1: error: expected a JSON record; if this is a console's prefix"
    ),
    (
      #"[Bank] {"resetError":{}}"#,
      "2:1: error: expected a JSON record; if this is a console's prefix"
    ),
    (
      #"{"seq":2,"time":"9:00","action":"resetError"}"#,
      "2:1: error: 'time' must be an ISO 8601 date"
    ),
    (
      #"{"seq":2,"unencodable":"EncodingError"}"#,
      "2:1: error: the app could not encode this action"
    ),
  ])
  func aBadRecordIsNamedAndCanBeSkipped(record: String, message: String) {
    let text = "\"loadAccounts\"\n\(record)\n{\"resetError\":{}}\n{\"submitTransfer\":{}}\n"
    for size in [1, 5, 1 << 16] {
      let reading = read(text.utf8, as: TransferAction.self, batchSize: size)
      #expect(reading.actions == [.loadAccounts])
      #expect(reading.error?.hasPrefix("log:" + message) == true, "\(reading.error ?? "")")
      let skipping = read(text.utf8, as: TransferAction.self, batchSize: size, skippingBad: true)
      #expect(skipping.actions == [.loadAccounts, .resetError, .submitTransfer])
      #expect(skipping.lines == [1, 3, 4])
      #expect(skipping.warnings.count == 1)
    }
  }

  @Test(arguments: [
    (
      #"{"seq":1,"action":"resetError"} {"seq":3,"action":"resetError"}"#,
      "expected seq 2 but found 3: records are missing"
    ),
    (#"{"seq":40,"action":"resetError"}"#, "its beginning is missing"),
    (#"{"refold":4} "resetError""#, "format 4 is not one that this version reads"),
    (#"{"refold":1} "resetError" {"refold":1}"#, "a header can only be the first record"),
    (#"{"seq":1,"action":"resetError"} {"seq":2,"state":{}}"#, "after seq 2, but it follows seq 1"),
    ("# nothing\n", "the log holds no actions"),
    ("{\"a\":" + String(repeating: "[", count: 100_000), "nested deeper than the limit of 512"),
  ])
  func faultsOfTheWholeLog(text: String, message: String) {
    #expect(read(text.utf8, as: TransferAction.self).error?.contains(message) == true)
  }

  @Test(arguments: [String.Encoding.utf16, .utf16LittleEndian, .utf16BigEndian, .isoLatin1])
  func otherEncodingsAreRefused(encoding: String.Encoding) throws {
    let data = try #require(
      #"{"selectToAccount":{"id":"1","name":"Café bar"}}"#.data(using: encoding))
    #expect(read(data, as: TransferAction.self).error?.contains("not UTF-8") == true)
  }

  @Test func withThreadsTheFirstErrorIsTheFirstInTheFile() {
    let lines = (1...3000).map {
      $0 > 2000 && $0 % 3 == 0 ? "{\"nope\":\($0)}" : "{\"updateAmount\":\($0)}"
    }
    let reading = read(lines.joined(separator: "\n").utf8, as: TransferAction.self, batchSize: 64)
    #expect(reading.actions == (1...2000).map { .updateAmount(Decimal($0)) })
    #expect(reading.error?.hasPrefix("log:2001:1:") == true)
  }

  @Test func randomDamageGivesOneResultAtAnyChunkSize() {
    var random = SeededGenerator(seed: 6)
    let alphabet = Array("{}[]\",:\n\\ 0e/#\0é".utf8)
    for _ in 0..<600 {
      var bytes = Array(Self.variants[Int(random.next() % UInt64(Self.variants.count))].utf8)
      for _ in 0...random.next() % 3 {
        bytes[Int(random.next() % UInt64(bytes.count))] =
          alphabet[Int(random.next() % UInt64(alphabet.count))]
      }
      let whole = read(bytes, as: TransferAction.self, skippingBad: true)
      let chunked = read(
        bytes, as: TransferAction.self, largestRead: 1 + Int(random.next() % 9), skippingBad: true)
      #expect(whole.actions == chunked.actions && whole.lines == chunked.lines, "\(bytes)")
      #expect(whole.warnings == chunked.warnings && whole.error == chunked.error, "\(bytes)")
    }
  }

  @Test func aHeaderAfterOtherTextIsNeverIgnored() {
    let reading = read(
      "Launching\n{\"refold\":1,\"state\":{}}\n\"resetError\"".utf8, as: TransferAction.self,
      skippingBad: true)
    #expect(
      reading.actions.isEmpty
        && reading.error?.contains("a header can only be the first record") == true)
  }
}
