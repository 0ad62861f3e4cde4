/// Follows the app's own state through the records of its log.
final class StateFollower {
  let state: PatchedState
  /// The `seq` of the last step whose changes the state has.
  @exclusivity(unchecked) private(set) var sequenceNumber: Int
  /// Where the app's states have had secrets.
  private(set) var maskedPaths: Set<String>
  private let reader: LogReader

  /// - Parameter reader: Must be teaching `types`.
  init(of opening: LogOpening, knowing types: DescribedTypes, in reader: LogReader) throws {
    self.state = try opening.patchedState(knowing: types)
    self.sequenceNumber = opening.header.after ?? 0
    self.maskedPaths = Set(opening.state?.maskedPaths ?? [])
    self.reader = reader
  }

  /// Applies the changes in the reader's latest record, and adds them to `differ`.
  ///
  /// - Returns: How many are the state's, and not the properties'; `nil` if the step's changes are unknown.
  func applyChanges(noting differ: Differ) throws -> Int? {
    let (record, number) = (reader.latestJSON, reader.latest.envelope.sequenceNumber ?? 0)
    guard state.isKnown, record[.changes]?.kind != .null else { return nil }
    do {
      guard
        number &- 1 == sequenceNumber || record[.since]?.wholeNumber == UInt64(sequenceNumber + 1)
      else {
        let cause =
          number > sequenceNumber
          ? "the changes of seq \(sequenceNumber + 1) are missing before these"
          : "these changes are repeated"
        throw Misfit(cause, at: record)
      }
      let count = try state.apply(record, noting: differ)
      reach(number)
      return count
    } catch let misfit as Misfit {
      differ.removeChanges { _ in true }
      try lose(because: misfit)
      return nil
    }
  }

  /// Takes the whole state in the reader's latest record. Returns false if that is damaged.
  @discardableResult
  func takeState() throws -> Bool {
    let record = reader.latestJSON
    do {
      try state.set(from: record)
    } catch {
      try lose(because: error)
      return false
    }
    reach(
      reader.latest.envelope.sequenceNumber ?? (try? LogHeader(record))?.after ?? sequenceNumber)
    return true
  }

  func lose(because misfit: Misfit) throws {
    try reader.reject(reader.problem(misfit))
    state.forget()
  }

  private func reach(_ number: Int) {
    sequenceNumber = number
    if reader.latest.hidesParts || reader.latest.envelope.sequenceNumber == nil {
      maskedPaths.formUnion(reader.latestJSON.maskedPaths)
    }
  }
}
