/// The fewest moves that put an array's surviving elements in their new order.
enum Reordering {
  struct Move {
    var oldIndex: Int
    var newIndex: Int
    /// Indices among the survivors, once the moves before this one are made.
    var from: Int
    var to: Int
  }

  static func moves(toReach sources: [Int?], keeping isKept: [Bool]) -> [Move] {
    var last = -1
    let isInOrder = sources.allSatisfy { source in
      defer { last = source ?? last }
      return source ?? .max > last
    }
    if isInOrder { return [] }

    let staying = longestIncreasingRun(in: sources.compactMap { $0 }, below: isKept.count)
    // Slot n + 1 counts old element n and whatever was moved in behind it; slot 0 is the front.
    var slots = PrefixSums(count: isKept.count + 1)
    for index in isKept.indices where isKept[index] { slots.add(1, to: index + 1) }
    var anchor = 0
    var moves: [Move] = []
    for case (let newIndex, let oldIndex?) in sources.enumerated() {
      if staying[oldIndex] {
        anchor = oldIndex + 1
        continue
      }
      let from = slots.sum(through: oldIndex)
      slots.add(-1, to: oldIndex + 1)
      let to = slots.sum(through: anchor)
      slots.add(1, to: anchor)
      moves.append(Move(oldIndex: oldIndex, newIndex: newIndex, from: from, to: to))
    }
    return moves
  }

  /// Marks the members of a longest increasing subsequence of distinct numbers.
  private static func longestIncreasingRun(in numbers: [Int], below limit: Int) -> [Bool] {
    var ends: [Int] = []
    var predecessor = [Int?](repeating: nil, count: limit)
    for number in numbers {
      let length = ends.partitionPoint { $0 < number }
      predecessor[number] = length > 0 ? ends[length - 1] : nil
      if length == ends.count { ends.append(number) } else { ends[length] = number }
    }
    var isMember = [Bool](repeating: false, count: limit)
    var member = ends.last
    while let number = member {
      isMember[number] = true
      member = predecessor[number]
    }
    return isMember
  }

  /// A Fenwick tree.
  private struct PrefixSums {
    private var tree: [Int]

    init(count: Int) {
      tree = [Int](repeating: 0, count: count)
    }

    mutating func add(_ amount: Int, to slot: Int) {
      var index = slot
      while index < tree.count {
        tree[index] += amount
        index |= index + 1
      }
    }

    func sum(through slot: Int) -> Int {
      var (index, sum) = (slot, 0)
      while index >= 0 {
        sum += tree[index]
        index = (index & (index + 1)) - 1
      }
      return sum
    }
  }
}

extension Array {
  /// The number of leading elements that satisfy `isBefore`, by binary search.
  @inlinable
  package func partitionPoint(where isBefore: (Element) -> Bool) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if isBefore(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
