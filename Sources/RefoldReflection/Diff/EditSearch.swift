/// Lines up two arrays whose elements have no ids, by Myers' shortest edit script.
enum EditSearch {
  /// Beyond either limit the search stops, and elements are paired by position.
  private static let editLimit: Int = 512
  private static let comparisonLimit: Int = 1_000_000

  /// For each new element, the index of the old one that it is, or is an edit of.
  static func sources(oldCount: Int, newCount: Int, areSame: (Int, Int) -> Bool) -> [Int?] {
    var sources = [Int?](repeating: nil, count: newCount)
    var (old, new) = (0, 0)
    let common = commonElements(oldCount: oldCount, newCount: newCount, areSame: areSame)
    for match in common + [(oldCount, newCount)] {
      // What was removed and added in one gap is most likely an element edited in place.
      for offset in 0..<min(match.old - old, match.new - new) {
        sources[new + offset] = old + offset
      }
      if match.new < newCount { sources[match.new] = match.old }
      old = match.old + 1
      new = match.new + 1
    }
    return sources
  }

  private static func commonElements(oldCount: Int, newCount: Int, areSame: (Int, Int) -> Bool)
    -> [(old: Int, new: Int)]
  {
    // furthest[d][i] is how far into the old array d edits reach, i of them removals.
    var furthest: [[Int]] = []
    var budget = comparisonLimit + 2 * (oldCount + newCount)
    for edits in 0...editLimit where budget > 0 {
      var row = [Int](repeating: 0, count: edits + 1)
      for removals in 0...edits {
        var old = entry(to: removals, after: furthest.last).old
        var new = old + edits - 2 * removals
        while old < oldCount, new < newCount, areSame(old, new) {
          old += 1
          new += 1
          budget -= 1
        }
        budget -= 1
        row[removals] = old
        if old >= oldCount, new >= newCount {
          return trace(furthest + [row], endingWith: removals)
        }
      }
      furthest.append(row)
    }
    return []
  }

  /// Where the best path with so many removals stands after its last edit, and what it extends.
  private static func entry(to removals: Int, after row: [Int]?) -> (old: Int, removals: Int) {
    guard let row else { return (0, 0) }
    if removals == 0 || (removals < row.count && row[removals - 1] < row[removals]) {
      return (row[removals], removals)
    }
    return (row[removals - 1] + 1, removals - 1)
  }

  private static func trace(_ furthest: [[Int]], endingWith last: Int) -> [(old: Int, new: Int)] {
    var matches: [(old: Int, new: Int)] = []
    var removals = last
    for edits in furthest.indices.reversed() {
      let start = entry(to: removals, after: edits > 0 ? furthest[edits - 1] : nil)
      for old in (start.old..<furthest[edits][removals]).reversed() {
        matches.append((old, old + edits - 2 * removals))
      }
      removals = start.removals
    }
    return matches.reversed()
  }
}
