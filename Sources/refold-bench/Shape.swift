import RefoldLog

/// An action before it is given a shape.
struct Draft {
  var name: String
  /// The JSON of its one unlabelled value.
  var payload: String?
}

/// A way of writing a log.
enum Shape: CaseIterable {
  case codable, short, redux, flat, recorded, prettyArray

  func opening(feature: String) -> String {
    let header = "{\"refold\":1,\"feature\":\"\(feature)\"}"
    return self == .prettyArray ? "[\n  " + header : header + "\n"
  }

  var closing: String { self == .prettyArray ? "\n]\n" : "" }

  func record(_ draft: Draft, number: Int) -> String {
    let (name, payload) = (draft.name, draft.payload)
    let codable = "{\"\(name)\":{\(payload.map { "\"_0\":\($0)" } ?? "")}}"
    switch self {
    case .codable:
      return codable + "\n"
    case .short:
      return payload.map { "{\"\(name)\":\($0)}\n" } ?? "\"\(name)\"\n"
    case .redux:
      return "{\"type\":\"\(name)\"\(payload.map { ",\"payload\":\($0)" } ?? "")}\n"
    case .flat:
      let members = payload.map {
        $0.hasPrefix("{\"id") ? "," + $0.dropFirst().dropLast() : ",\"value\":\($0)"
      }
      return "{\"type\":\"\(name)\"\(members ?? "")}\n"
    case .recorded:
      let time = Date(timeIntervalSinceReferenceDate: 820_573_200 + Double(number / 2)).formatted(
        .iso8601
      ).dropLast()
      return
        "{\"seq\":\(number),\"time\":\"\(time).\(number % 2 == 0 ? 125 : 750)Z\",\"action\":\(codable)}\n"
    case .prettyArray:
      return
        ",\n  {\n    \"\(name)\": {\(payload.map { "\n      \"_0\": \($0)\n    " } ?? "")}\n  }"
    }
  }
}
