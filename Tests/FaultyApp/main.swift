// A program with the faults that can only be tested from outside its process.
import Foundation
import RefoldCLI
import RefoldRecorder

struct Gadget: Codable {
  var items: [Int] = []
  var result: Int = 0
  var stamp: Date?
}

enum GadgetAction: Codable {
  case add(Int)
  case unwrapFirst
  case readIndex(Int)
  case giveUp
  case recurse
  case readClock
  case takeFromSet
  case countCalls
  case chatter
  /// Traps in one place with no items, and in another with two.
  case trapByCount
}

/// The work after the call keeps the optimizer from making this a loop.
func depth(_ level: Int) -> Int {
  level < 0 ? 0 : String(depth(level + 1)).count
}

var callCount: Int = 0

let gadget = Feature("gadget", initial: Gadget()) { (state: inout Gadget, action: GadgetAction) in
  switch action {
  case .add(let item): state.items.append(item)
  case .unwrapFirst: state.result = state.items.first!
  case .readIndex(let index): state.result = state.items[index]
  case .giveUp: fatalError("gave up with \(state.items.count) items")
  case .recurse: state.result = depth(0)
  case .readClock: state.stamp = Date()
  case .takeFromSet: state.result = Set(0..<50).first ?? 0
  case .countCalls:
    callCount += 1
    state.result = callCount
  case .chatter: print("chatter from the reducer")
  case .trapByCount:
    if state.items.isEmpty { fatalError("none") }
    if state.items.count == 2 { fatalError("two") }
  }
}

// `record FOLDER [BYTES]` records until it is killed or the disk is full, and prints each number
// once its call has returned.
if CommandLine.arguments.dropFirst().first == "record" {
  if let limit = CommandLine.arguments.dropFirst(3).first.flatMap({ rlim_t($0) }) {
    signal(SIGXFSZ, SIG_IGN)
    var limits = rlimit(rlim_cur: limit, rlim_max: limit)
    setrlimit(1, &limits)  // RLIMIT_FSIZE, whose type differs between systems
  }
  let recorder = Recorder<Gadget, GadgetAction>(
    feature: "gadget", directory: URL(fileURLWithPath: CommandLine.arguments[2]),
    options: .init(onFailure: { if case .cannotWrite = $0 { exit(3) } }))
  for number in 1...1_000_000 {
    recorder.record(.add(number))
    FileHandle.standardOutput.write(Data("\(number)\n".utf8))
  }
  exit(0)
}

func hasNegativeIndex(_ action: GadgetAction) -> Bool {
  if case .readIndex(let index) = action { index < 0 } else { false }
}

Refold.main(
  gadget.property("isLucky") { $0.items.last != -13 || $0.items[-1] == 0 }
    .invariant("indexIsNotNegative", whenSending: hasNegativeIndex) { _ in false })
