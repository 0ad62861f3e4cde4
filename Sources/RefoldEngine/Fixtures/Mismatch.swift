/// How a replay differs from an expectation, or from another replay.
package struct Mismatch {
  package struct Difference {
    package enum Kind: Hashable {
      case added, removed, differs
      case action, stepCount
      case newFailure, vanishedFailure
    }

    package let kind: Kind
    /// A path with `[*]` for its indices and keys, or a failure's name.
    package let subject: String
    /// The path as it is at this step.
    package let path: String
    package let step: Int
    package let action: String?
    /// The step's line in the expectation.
    package let line: Int
    package let expected: String?
    package let actual: String?

    package var isAtPath: Bool { kind == .added || kind == .removed || kind == .differs }
  }

  /// The first difference of each kind and subject, in the order of their steps.
  package private(set) var differences: [Difference] = []

  /// Compares what the two describe, not how they put it; `nil` if that is the same.
  ///
  /// - Parameter layout: The state's, which tells a dictionary's keys from a struct's fields.
  init?(expected: [UInt8], named fileName: String, actual: [UInt8], layout: Layout?)
    throws(LogProblem)
  {
    if expected == actual { return nil }
    var old = try TranscriptReader(expected, fileName: fileName)
    var new = try TranscriptReader(actual, fileName: fileName)
    while true {
      let (hasOld, hasNew) = (try old.advance(), try new.advance())
      guard hasOld || hasNew else { break }
      let step = Place(
        step: max(old.number, new.number), action: (hasNew ? new : old).action, line: old.line)
      if hasNew {
        for name in new.failures.subtracting(hasOld ? old.failures : []).sorted() {
          note(.newFailure, name, at: step)
        }
      }
      guard hasOld, hasNew else { continue }
      for name in old.failures.subtracting(new.failures).sorted() {
        note(.vanishedFailure, name, at: step)
      }
      if old.action != new.action {
        note(.action, "", at: step, expected: old.action, actual: new.action)
      }
      // A step that crashed has no state.
      guard !old.failures.union(new.failures).contains(Violation.crash.string) else { continue }
      compare(old.state, new.state, layout: layout, path: Path(), at: step)
      compare(.object(old.properties), .object(new.properties), layout: nil, path: Path(), at: step)
    }
    if old.number != new.number {
      let step = Place(step: min(old.number, new.number) + 1, action: nil, line: old.line)
      note(.stepCount, "", at: step, expected: String(old.number), actual: String(new.number))
    }
    if differences.isEmpty { return nil }
  }

  /// The failures in a transcript that has no expectation.
  init(failuresIn transcript: [UInt8], named fileName: String) throws(LogProblem) {
    var reader = try TranscriptReader(transcript, fileName: fileName)
    while try reader.advance() {
      let step = Place(step: reader.number, action: reader.action, line: 1)
      for name in reader.failures.sorted() { note(.newFailure, name, at: step) }
    }
  }

  package var hasNewFailure: Bool { differences.contains { $0.kind == .newFailure } }

  /// Whether every difference is at or under one of these paths.
  func isConfined(to paths: [String]) -> Bool {
    differences.allSatisfy { difference in
      difference.isAtPath
        && paths.contains { path in
          difference.subject == path
            || [".", "["].contains { difference.subject.hasPrefix(path + $0) }
        }
    }
  }

  private struct Place {
    let step: Int
    let action: String?
    let line: Int
  }

  private struct Path {
    var exact: String = ""
    var general: String = ""

    func field(_ name: String) -> Path {
      if name == "$value" || name == "$type" { return self }
      let step = (exact.isEmpty ? "" : ".") + name
      return Path(exact: exact + step, general: general + step)
    }

    func element(_ selector: String) -> Path {
      Path(exact: "\(exact)[\(selector)]", general: general + PathMask.everyElement)
    }
  }

  private mutating func compare(
    _ old: JSONValue?, _ new: JSONValue?, layout: Layout?, path: Path, at step: Place
  ) {
    guard old != new else { return }
    let layout = layout?.unwrapped
    if let before = old?.members, let after = new?.members, before["$type"] == after["$type"],
      layout?.kind != .enumeration || before.keys == after.keys
    {
      for key in Set(before.keys).union(after.keys).sorted() where before[key] != after[key] {
        if layout?.kind == .dictionary {
          let selector = layout?.key?.kind == .leaf(.string) ? JSONValue.string(key).text : key
          compare(
            before[key], after[key], layout: layout?.element, path: path.element(selector), at: step
          )
        } else {
          let field = layout?.fields.first { $0.name.json.elementsEqual(key.utf8) }
          let part = field?.layout ?? layout?.cases.first { $0.name.string == key }?.payload
          compare(
            before[key], after[key], layout: part, path: path.field(field?.name.string ?? key),
            at: step)
        }
      }
    } else if let before = old?.elements, let after = new?.elements, before.count == after.count {
      let element = layout?.kind == .dictionary ? nil : layout?.element
      for index in before.indices where before[index] != after[index] {
        compare(
          before[index], after[index], layout: element, path: path.element("\(index)"), at: step)
      }
    } else {
      let isRoot = path.exact.isEmpty
      note(
        old == nil ? .added : new == nil ? .removed : .differs, isRoot ? "state" : path.general,
        path: isRoot ? "state" : path.exact, at: step, expected: old?.text, actual: new?.text)
    }
  }

  private mutating func note(
    _ kind: Difference.Kind, _ subject: String, path: String = "", at step: Place,
    expected: @autoclosure () -> String? = nil, actual: @autoclosure () -> String? = nil
  ) {
    guard !differences.contains(where: { $0.kind == kind && $0.subject == subject }) else { return }
    differences.append(
      Difference(
        kind: kind, subject: subject, path: path, step: step.step, action: step.action,
        line: step.line,
        expected: expected(), actual: actual()))
  }
}
