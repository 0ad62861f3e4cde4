/// Many logs, by how each first fails.
package struct Triage {
  /// One log, which may be in several files.
  package struct Member {
    package let paths: [String]
    package let bisection: Bisection

    package init(paths: [String], bisection: Bisection) {
      self.paths = paths
      self.bisection = bisection
    }

    package var name: String { paths[0] }
    var failingStep: Int { bisection.finding?.step ?? .max }
  }

  /// The logs of one feature that fail the same way.
  package struct Group {
    package let finding: Finding
    package fileprivate(set) var members: [Member]
    /// The file that holds a shrunk example, if one was written.
    package var examplePath: String?

    /// The one that fails soonest.
    package var shortest: Member {
      members.reduce(members[0]) { $1.failingStep < $0.failingStep ? $1 : $0 }
    }
    var featureName: String { members[0].bisection.featureName }

    var versionCounts: [String: Int] {
      Dictionary(members.compactMap(\.bisection.appVersion).map { ($0, 1) }, uniquingKeysWith: +)
    }
  }

  package typealias Unreadable = (path: String, message: String)

  /// The commonest first.
  package var groups: [Group] = []
  package private(set) var clean: [Member] = []
  package let unreadable: [Unreadable]

  package init(of members: [Member], unreadable: [Unreadable]) {
    self.unreadable = unreadable
    for member in members {
      guard let finding = member.bisection.finding else {
        clean.append(member)
        continue
      }
      let place = groups.firstIndex {
        $0.featureName == member.bisection.featureName && $0.finding.isSameWay(as: finding)
      }
      if let place {
        groups[place].members.append(member)
      } else {
        groups.append(Group(finding: finding, members: [member]))
      }
    }
    groups.sort { ($1.members.count, $0.members[0].name) < ($0.members.count, $1.members[0].name) }
  }

  var failingCount: Int { groups.reduce(0) { $0 + $1.members.count } }
  var logCount: Int { failingCount + clean.count + unreadable.count }

  /// The logs with no failure that have not earned a ✓, each with the first reason why.
  var doubtful: [(path: String, message: String)] {
    clean.compactMap { member in
      let (verdict, goal) = (member.bisection.verdict, member.bisection.goal)
      if let caveat = verdict.caveats.first(where: \.weakensRules) {
        return (member.name, caveat.description)
      }
      return verdict.isUnchecked && goal == .anyFailure
        ? (member.name, "there is no rule to check; --invariant gives one") : nil
    }
  }
}
