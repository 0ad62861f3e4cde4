/// Counts the steps that change each path, in a tree so that no path need be spelled to be counted.
struct PathTally {
  private struct Node {
    /// `nil` for any index or key.
    var name: Name?
    var firstChild: Int?
    var nextSibling: Int?
    var steps: Int = 0
    var latestStep: Int = 0
    var text: Int?
  }

  private var nodes: [Node] = [Node()]
  private var texts: [String] = []

  var mostChanged: [(path: String, steps: Int)] {
    nodes.compactMap { node in node.text.map { (path: texts[$0], steps: node.steps) } }
      .sorted { ($1.steps, $0.path) < ($0.steps, $1.path) }
  }

  mutating func count(_ step: Step) {
    for change in step.diff.changes {
      var index = 0
      for pathStep in change.path {
        switch pathStep {
        case .field(let name): index = child(of: index, named: name)
        case .element, .key, .pair: index = child(of: index, named: nil)
        case .pairValue, .member, .opened: break
        }
      }
      guard nodes[index].latestStep != step.number else { continue }
      nodes[index].latestStep = step.number
      nodes[index].steps += 1
      guard nodes[index].text == nil else { continue }
      nodes[index].text = texts.count
      texts.append(change.generalizedPath(in: step.diff.arena))
    }
  }

  private mutating func child(of parent: Int, named name: Name?) -> Int {
    var next = nodes[parent].firstChild
    while let index = next {
      if nodes[index].name == name { return index }
      next = nodes[index].nextSibling
    }
    nodes.append(Node(name: name, nextSibling: nodes[parent].firstChild))
    nodes[parent].firstChild = nodes.count - 1
    return nodes.count - 1
  }
}
