/// Counts the steps that change each path, in a tree so that no path need be spelled to be counted.
struct PathTally {
  private struct Node {
    /// `nil` for any index or key.
    var name: Name?
    var firstChild: Int?
    var nextSibling: Int?
    var latestStep: Int = 0
    /// Its place in `paths`, once a change has ended here.
    var path: Int?
  }

  private var nodes: [Node] = [Node()]
  private var paths: [Statistics.ChangedPath] = []

  var mostChanged: [Statistics.ChangedPath] {
    paths.sorted { ($1.stepCount, $0.path.description) < ($0.stepCount, $1.path.description) }
  }

  mutating func count(_ step: Step) {
    for change in step.diff.changes {
      var index = 0
      for pathStep in change.path {
        switch pathStep {
        case .field(let name): index = child(of: index, named: name)
        case .element, .key, .pair, .pairByPosition: index = child(of: index, named: nil)
        case .pairValue, .member, .opened: break
        }
      }
      guard nodes[index].latestStep != step.number else { continue }
      nodes[index].latestStep = step.number
      let path = nodes[index].path ?? paths.count
      if path == paths.count {
        nodes[index].path = path
        paths.append(Statistics.ChangedPath(change.statePath(using: step.diff.arena).generalized))
      }
      paths[path].stepCount += 1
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
