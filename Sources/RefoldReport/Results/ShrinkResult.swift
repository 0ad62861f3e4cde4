/// What shrinking a log came to.
package struct ShrinkResult {
  /// What replacing the texts came to.
  package struct Anonymity {
    package let replacedCount: Int
    package let keptTexts: [String]
    /// Mostly the names of fields and cases.
    package let keptKeys: [String]

    package init(replacedCount: Int, keptTexts: [String], keptKeys: [String]) {
      self.replacedCount = replacedCount
      self.keptTexts = keptTexts
      self.keptKeys = keptKeys
    }
  }

  package let finding: Finding
  package let originalCount: Int
  /// The lines of the original log that the kept actions were on.
  package var keptLines: [Int]
  /// False if it was interrupted.
  package var isMinimal: Bool
  package let caveats: [Caveat]
  /// `nil` if the texts are the log's own.
  package var anonymity: Anonymity?

  package init(
    finding: Finding, originalCount: Int, keptLines: [Int], isMinimal: Bool, caveats: [Caveat]
  ) {
    self.finding = finding
    self.originalCount = originalCount
    self.keptLines = keptLines
    self.isMinimal = isMinimal
    self.caveats = caveats
  }
}
