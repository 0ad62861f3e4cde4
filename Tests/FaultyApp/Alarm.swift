import RefoldEngine

/// A singleton, which every evaluation of `initial` gives again.
@MainActor
final class Alarm {
  static let shared: Alarm = Alarm()

  var count: Int = 0
  var isArmed: Bool = false
}

enum AlarmAction: Codable {
  case count, arm, fire
}

@MainActor let alarm: Feature<Alarm, AlarmAction> =
  Feature("alarm", initial: Alarm.shared) { (alarm: inout Alarm, action: AlarmAction) in
    if action == .count { alarm.count += 1 }
    if action == .arm { alarm.isArmed = true }
  }
  .invariant("notArmed", whenSending: isFire) { !$0.isArmed }

private func isFire(_ action: AlarmAction) -> Bool { action == .fire }
