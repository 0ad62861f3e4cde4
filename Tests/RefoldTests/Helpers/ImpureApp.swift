import Foundation
import RefoldEngine
import RefoldRecorder

/// An app that no rerun could follow: it makes fresh ids, reads the clock, and changes its state with no action.
struct ImpureApp {
  struct Row {
    let id: UUID = UUID()
    let addedAt: Date = Date()
    var title: String
    var span: Range<Int>?
  }

  final class Node: SafeToRecord {
    var name: String
    var children: [Node] = []
    weak var parent: Node?

    init(name: String) {
      self.name = name
    }
  }

  enum Action {
    case add(title: String)
    case retitle(Int, String)
    case shuffle(seed: UInt64)
    case remove(Int)
    case vary(noise: UInt64)
    case carry(Everything)
    case adopt(String)
    case select(Int)
    case disown
    case type(String)
    case passwordChanged(String)
    case fail(code: Int)
    case tally(Double, key: Int)
  }

  var rows: [Row] = []
  var content: RandomValueTests.Content = .nothing
  var anything: Everything = .bare
  let tree: Node = Node(name: "root")
  var selected: Node?
  var notes: String = String(repeating: "note ", count: 60)
  var password: String = ""
  var error: (any Error)?
  var tallies: [Int: Double?] = [:]
  var pairs: [[Int]: Set<String>] = [:]

  static func reduce(_ app: inout ImpureApp, _ action: Action) {
    switch action {
    case .add(let title): app.rows.insert(Row(title: title), at: title.count % (app.rows.count + 1))
    case .retitle(let index, let title) where !app.rows.isEmpty:
      app.rows[index % app.rows.count].title = title
      app.rows[index % app.rows.count].span = index % 2 == 0 ? 0..<index : nil
    case .shuffle(let seed):
      var random = SeededGenerator(seed: seed)
      app.rows.shuffle(using: &random)
      app.tree.children.shuffle(using: &random)
    case .remove(let index) where !app.rows.isEmpty: app.rows.remove(at: index % app.rows.count)
    case .vary(let noise):
      var maker = RandomValueTests.Maker(
        shape: SeededGenerator(seed: noise % 2), noise: SeededGenerator(seed: noise), rarity: 12)
      app.content = .list([maker.content(3), maker.content(3)])
    case .carry(let value): app.anything = value
    case .adopt(let name):
      app.tree.children.insert(Node(name: name), at: 0)
      app.tree.children[0].parent = name.count % 2 == 0 ? app.tree : nil
    case .select(let index) where !app.tree.children.isEmpty:
      app.selected = app.tree.children[index % app.tree.children.count]
      app.selected?.name += "!"
    case .disown: _ = app.tree.children.popLast()
    case .type(let text):
      app.notes.insert(contentsOf: text, at: app.notes.index(app.notes.startIndex, offsetBy: 20))
    case .passwordChanged(let text): app.password = text
    case .fail(let code):
      app.error = [nil, Everything.Trouble.coded(code), NSError(domain: "d", code: code)][code % 3]
    case .tally(let amount, let key):
      app.tallies[key % 5] = ([nil, .some(nil), amount] as [Double??])[key % 3]
      app.pairs[[key % 3, 1]] =
        key % 4 == 0
        ? nil : app.pairs[[key % 3, 1], default: []].symmetricDifference(["\(key % 5)"])
    case .retitle, .remove, .select: break
    }
  }

  static func action(using random: inout SeededGenerator) -> Action {
    let (number, seed) = (Int(random.next() % 60), random.next())
    let text = ["a", "b/c~d", "é\"\n", "😀 \(number)"][number % 4]
    let choices: [Action] = [
      .add(title: text), .add(title: text), .retitle(number, text), .shuffle(seed: seed),
      .remove(number),
      .vary(noise: seed), .vary(noise: seed), .vary(noise: seed), .carry(random.everything()),
      .adopt(text), .select(number), .disown,
      .type(text), .passwordChanged("CANARY-\(seed)"), .fail(code: number),
      .tally(Double(number) / 7, key: number),
    ]
    return choices[Int(random.next() % UInt64(choices.count))]
  }

  /// Records a session, and gives `note` the live state after each call that may have made a step.
  static func session(
    seed: UInt64, length: Int, sizeCap: Int? = nil, note: (ImpureApp) -> Void = { _ in }
  ) throws -> RecordedRun<ImpureApp, Action> {
    let run = try RecordedRun(from: ImpureApp(), reduce: reduce) {
      ($0.sizeCap, $0.secretNames) = (sizeCap, ["password"])
    }
    run.recorder.property("titles") { $0.rows.map(\.title) }
    var random = SeededGenerator(seed: seed)
    for index in 0..<length {
      if index > 0, random.next() % 6 == 0 {
        reduce(&run.state, .add(title: "by an effect"))
        note(run.state)
      }
      let action = action(using: &random)
      if seed % 2 == 0 {
        run.run([action])
      } else {
        run.send([action])
        run.recorder.checkpoint(run.state)
      }
      note(run.state)
    }
    return run
  }
}
