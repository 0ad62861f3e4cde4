import Foundation
import RefoldReflection
import Testing

struct LeafTests {
  @Test func decimalsThatDifferOnlyInExponentDiffer() throws {
    #expect(try changes(from: Decimal(7), to: Decimal(700)) == ["state: 7 → 700"])
    #expect(try changes(from: Decimal(string: "2.50"), to: Decimal(string: "2.5")).isEmpty)
    #expect(try changes(from: Decimal.nan, to: 0) == ["state: nan → 0"])
    #expect(try changes(from: Decimal(string: "1.25")! * 4, to: 5).isEmpty)
  }

  @Test(arguments: [
    "0", "-1", "0.05", "-0.000000000000000000000012", "18446744073709551615",
    "18446744073709551616",
    "12345678901234567890123456789012345.678", "1200000000000000000000000", "100000000",
    "99999999.99999999",
  ])
  func decimalsPrintExactly(text: String) throws {
    #expect(try Captured(#require(Decimal(string: text))).json == text)
  }

  @Test func integersPrintExactly() throws {
    let powers =
      (0..<64).map { UInt64(1) << $0 } + sequence(first: UInt64(1)) { $0 < 1 << 60 ? $0 * 10 : nil }
    for number in powers.flatMap({ [$0 - 1, $0] }) + [.max] {
      #expect(try Captured(number).json == String(number))
    }
    #expect(try Captured((Int.min, Int8(-5))).json == #"{"_0":-9223372036854775808,"_1":-5}"#)
  }

  @Test func nanEqualsNaNAndZerosDiffer() throws {
    #expect(try changes(from: Double.nan, to: -Double.nan).isEmpty)
    #expect(try changes(from: 0.0, to: -0.0) == ["state: 0.0 → -0.0"])
    #expect(try Captured([Double.nan, -.infinity, 0.1]).json == #"["nan","-inf",0.1]"#)
  }

  @Test(arguments: [
    (0.0, "2001-01-01T00:00:00Z"), (820_573_200.759, "2027-01-02T09:00:00.759Z"),
    (820_573_200.759.nextUp, "2027-01-02T09:00:00.7590001Z"), (-0.25, "2000-12-31T23:59:59.75Z"),
    (-978_307_199.901, "1970-01-01T00:00:00.099Z"),
    (Date.distantPast.timeIntervalSinceReferenceDate, "0001-01-01T00:00:00Z"),
    (-63_113_904_000, "0001-01-01T00:00:00.0Z"), (-15_810_076_800, "1500-01-01T00:00:00Z"),
  ])
  func datesAreLossless(interval: Double, text: String) throws {
    let date = Date(timeIntervalSinceReferenceDate: interval)
    #expect(try Captured(date).json == "\"\(text)\"")
    #expect(read("{\"at\":\"\(text)\"}".utf8, as: [String: Date].self).actions == [["at": date]])
  }

  @Test func otherLeaves() throws {
    let id = try #require(UUID(uuidString: "00000000-0000-4000-8000-00000000000A"))
    let values = (
      id, URL(string: "https://example.com/a"), Data([1, 255]), Character("é"), Int.self,
      SIMD2<Float>(1, 2)
    )
    #expect(
      try Captured(values).json
        == #"{"_0":"00000000-0000-4000-8000-00000000000A","_1":"https://example.com/a","_2":"Af8=","_3":"é","_4":"Swift.Int","_5":{"value":[1.0,2.0]}}"#
    )
    #expect(try changes(from: Data([1]), to: Data([2])) == ["state: Data(01) → Data(02)"])
  }

  @Test func valuesThatWouldPrintAlikeAreToldApart() throws {
    #expect(
      try changes(from: "caf\u{E9}", to: "cafe\u{301}") == [#"state: "caf\u{E9}" → "cafe\u{301}""#])
    #expect(
      try changes(from: 1 as Any, to: Int8(1) as Any) == ["state: 1 as Swift.Int → 1 as Swift.Int8"]
    )
    #expect(try changes(from: "a b", to: "a\u{A0}b") == [#"state: "a b" → "a\u{A0}b""#])
  }

  @Test func controlCharactersAreEscaped() throws {
    #expect(
      try changes(from: "", to: "\u{1B}[2J\n\"\u{202E}") == [
        #"state: "" → "\u{1B}[2J\n\"\u{202E}""#
      ])
  }

  @Test func longValuesAreCutButNotWhereTheyDiffer() throws {
    let filler = String(repeating: "x", count: 500)
    let kept = filler.prefix(24)
    #expect(
      try changes(from: filler + "A" + filler, to: filler + "B" + filler) == [
        "state: …\(kept)A\(kept)… → …\(kept)B\(kept)…"
      ])
  }

  @Test func foundationTypesShowTheirContentAndNotTheirCaches() throws {
    var linked = AttributedString("a")
    linked.link = URL(string: "https://example.com")
    #expect(try changes(from: AttributedString("ab"), to: AttributedString("a") + "b").isEmpty)
    #expect(try changes(from: AttributedString("a"), to: "b") == [#"value[0].text: "a" → "b""#])
    #expect(try changes(from: AttributedString("a"), to: linked).count == 1)
    #expect(
      try changes(from: Locale(identifier: "en"), to: Locale(identifier: "pl")) == [
        #"value: "en" → "pl""#
      ])
    #expect(
      try changes(from: Calendar(identifier: .gregorian), to: Calendar(identifier: .hebrew)) == [
        "value.identifier: .gregorian → .hebrew"
      ])
  }
}
