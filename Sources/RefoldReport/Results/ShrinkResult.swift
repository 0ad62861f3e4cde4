/// What shrinking a log came to.
package struct ShrinkResult {
  package let finding: Finding
  package let originalCount: Int
  /// The lines of the original log that the kept actions were on.
  package let keptLines: [Int]
  /// False if it was interrupted.
  package let isMinimal: Bool
  package let caveats: [Caveat]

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
