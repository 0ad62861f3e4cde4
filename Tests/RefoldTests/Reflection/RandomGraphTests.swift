import RefoldLog
import Testing

/// Edits random graphs of objects, with sharing and cycles, and checks each patch against the graph itself.
struct RandomGraphTests {
  final class Node {
    var number: Int = 0
    var next: Node?
    var children: [Node] = []
    var named: [String: Node] = [:]
    var ordered: KeyedList<Int, Node> = KeyedList([])
    var anything: Any = 0
    @Linked var wrapped: Node? = nil
    weak var friend: Node?
  }

  private func edit(_ nodes: [Node], using random: inout SeededGenerator) {
    let (node, other) = (nodes[Int(random.next() % 8)], nodes[Int(random.next() % 8)])
    let small = Int(random.next() % 3)
    switch random.next() % 10 {
    case 0: node.number = small
    case 1: node.next = small == 0 ? nil : other
    case 2: node.children.insert(other, at: min(small, node.children.count))
    case 3: node.children = Array(node.children.dropFirst(small).reversed())
    case 4: node.named["k\(small)"] = other
    case 5: node.named["k\(small)"] = nil
    case 6: node.ordered = KeyedList([(small, other)] + node.ordered.filter { $0.key != small })
    case 7: node.anything = small == 0 ? 0 : other
    case 8: node.wrapped = small == 0 ? nil : other
    default: node.friend = small == 0 ? nil : other
    }
  }

  /// The same for two graphs exactly when they have the same shape and values.
  private func outline(of root: Node) -> [String] {
    var met = [root]
    func name(_ node: Node?) -> Int {
      guard let node else { return -1 }
      if !met.contains(where: { $0 === node }) { met.append(node) }
      return met.firstIndex { $0 === node } ?? -1
    }
    var lines: [String] = []
    while lines.count < met.count {
      let node = met[lines.count]
      let single = [node.next, node.anything as? Node, node.wrapped, node.friend].map(name)
      let named = node.named.sorted { $0.key < $1.key }.map { "\($0.key) \(name($0.value))" }
      let ordered = node.ordered.map { [$0.key, name($0.value)] }
      lines.append("\(node.number) \(single) \(node.children.map(name)) \(named) \(ordered)")
    }
    return lines
  }

  @Test(arguments: 0..<6 as Range<UInt64>)
  func thePatchIsRightAndEmptyOnlyWhenNothingChanged(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let nodes = (0..<8).map { _ in Node() }
    var old = try Captured(nodes[0])
    var sameCount = 0
    for step in 0..<150 {
      let before = outline(of: nodes[0])
      for _ in 0...random.next() % 2 { edit(nodes, using: &random) }
      let new = try Captured(nodes[0], after: old)
      let isSame = outline(of: nodes[0]) == before
      #expect(try patched(old, toward: new) == parsed(new.json), "step \(step)")
      #expect((old.patch(to: new) == "[]") == isSame, "step \(step)")
      #expect(old.changes(to: new).isEmpty == isSame, "step \(step)")
      if isSame { sameCount += 1 }
      old = new
    }
    #expect((5..<140).contains(sameCount))
  }
}
