/// The steps from one moment to another, both included.
package struct StepRange: Codable {
  enum Side {
    case before, inside, after
  }

  private let from: Moment?
  package var to: Moment?
  private var hasMetAction: Bool = false
  private var firstTime: Timestamp?
  private var latestTime: Double = -.greatestFiniteMagnitude

  package init(from: Moment? = nil, to: Moment? = nil) {
    self.from = from
    self.to = to
  }

  private var isEverything: Bool { if case (nil, nil) = (from, to) { true } else { false } }

  /// Call this for each step in turn. A step without a time has the last one that was given.
  mutating func side(ofStep number: Int, at time: Timestamp?) -> Side {
    isEverything ? .inside : place(number, at: time)
  }

  /// Whether this step is known to be the last, before any more is read.
  func ends(atStep number: Int) -> Bool {
    to?.stepNumber == number
  }

  private mutating func place(_ number: Int, at time: Timestamp?) -> Side {
    if let time {
      firstTime = firstTime ?? time
      latestTime = max(latestTime, time.sinceReferenceDate)
    }
    if let to, compare(number, to: to) > 0 { return .after }
    if let from, compare(number, to: from) < 0 { return .before }
    hasMetAction = hasMetAction || number > 0
    return .inside
  }

  /// Call this after the last step: a range that could not be placed must not pass for empty.
  func confirm(lastStep: Int, in file: String) throws {
    if firstTime == nil, from?.isTime == true || to?.isTime == true {
      throw RefoldError(.noTimes(file: file))
    }
    if case .step(let first) = from, first > lastStep {
      throw RefoldError(.noSuchStep(first, last: lastStep))
    }
    guard isEverything || hasMetAction || to == .step(0) else {
      throw RefoldError(.emptyRange(logStart: firstTime))
    }
  }

  private func compare(_ number: Int, to moment: Moment) -> Int {
    if case .step(let bound) = moment { return number - bound }
    guard let interval = firstTime.flatMap(moment.interval) else { return -1 }
    return latestTime < interval.lowerBound ? -1 : latestTime < interval.upperBound ? 0 : 1
  }
}
