import Foundation
import RefoldEngine
import Testing

struct NumberTests {
  enum Action: Codable, Equatable {
    case pay(Decimal)
    case scale(Double)
  }

  /// Every mix of sign, point, exponent, and zeros at either end.
  private static let spellings: [String] = ["", "-"].flatMap { sign in
    ["0", "7", "700", "1020", "18446744073709551616", "1000000000000000000000"].flatMap { whole in
      ["", ".0", ".5", ".050", ".00012"].flatMap { fraction in
        ["", "e0", "E+2", "e-3"].map { sign + whole + fraction + $0 }
      }
    }
  }

  @Test func everySpellingOfANumberReadsAsFoundationReadsIt() throws {
    for text in Self.spellings {
      let log = #"{"pay":\#(text)}"# + "\n" + #"{"scale":\#(text)}"#
      let expected: [Action] = [
        .pay(try #require(Decimal(string: text))), .scale(try #require(Double(text))),
      ]
      #expect(readBothWays(log.utf8, as: Action.self).actions == expected, "\(text)")
    }
  }
}
