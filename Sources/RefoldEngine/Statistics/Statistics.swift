/// Where a log's time goes, and what it changes most.
@MainActor
package struct Statistics {
  package struct Action {
    package let name: String
    package let times: Histogram
  }

  package struct SlowStep {
    package let number: Int
    package let line: Int
    package let action: String
    package let nanoseconds: Int
  }

  private static let listLength: Int = 10

  package let stepCount: Int
  /// Most total time first.
  package let actions: [Action]
  package let slowest: [SlowStep]
  /// The paths that the most steps changed, with `[*]` for indices and keys.
  package let paths: [(path: String, steps: Int)]
  /// Nanoseconds. A time that is not above this says only that the reducer was quick.
  package let clockResolution: Int = Stopwatch.resolution()
  /// Steps with a violation, and divergences.
  package let failureCount: Int

  /// Folds twice: holding the old state for a diff would add copy-on-write to the timings.
  package init(of log: Log) throws {
    var options = Fold.Options(.outline)
    options.measuresTime = true
    options.invariants = []
    options.comparesCheckpoints = false
    let timed = try log.fold(options)
    var times: [Name: Histogram] = [:]
    var slowest: [SlowStep] = []
    var threshold = -1
    while try timed.advance(), let name = timed.step.action?.name {
      let step = timed.step
      times[name, default: Histogram()].add(step.nanoseconds)
      guard step.nanoseconds > threshold else { continue }
      slowest.insert(
        SlowStep(
          number: step.number, line: step.line, action: name.string, nanoseconds: step.nanoseconds),
        at: slowest.partitionPoint { $0.nanoseconds >= step.nanoseconds })
      if slowest.count > Self.listLength { threshold = slowest.removeLast().nanoseconds }
    }
    self.stepCount = timed.step.number
    self.slowest = slowest
    self.actions = times.map { Action(name: $0.string, times: $1) }
      .sorted { ($1.times.total, $0.name) < ($0.times.total, $1.name) }

    let diffed = try log.fold(Fold.Options(.changes))
    var tally = PathTally()
    var failureCount = diffed.step.violations.isEmpty ? 0 : 1
    while let event = try diffed.next() {
      if case .step = event {
        tally.count(diffed.step)
        if diffed.step.violations.isEmpty { continue }
      }
      failureCount += 1
    }
    self.failureCount = failureCount
    self.paths = Array(tally.mostChanged.prefix(Self.listLength))
  }
}

/// Counts the steps that change each path, in a tree so that no path need be spelled to be counted.
@MainActor
private struct PathTally {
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
      texts.append(change.pathText(in: step.diff.arena, generalized: true))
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
