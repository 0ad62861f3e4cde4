import Foundation
import RefoldEngine

struct Gadget: Codable {
  var items: [Int] = []
  var tags: [Int] = []
  var result: Int = 0
  var stamp: Date?
}

enum GadgetAction: Codable {
  case add(Int)
  case tag(Int)
  case unwrapFirst
  case readIndex(Int)
  /// Reads `items`, then `tags`, at one index. In a debug build both trap at one instruction.
  case readBoth(Int)
  case giveUp
  case recurse
  case readClock
  case takeFromSet
  case countCalls
  case chatter
  /// Writes a line like the runtime's own to standard error.
  case cryWolf
  case overflow
  case abort
  /// Traps in one place with no items, and in another with two.
  case trapByCount
  case quit
  /// Returns only if there are items.
  case waitForItems
  /// The same, and makes this file if it has to wait.
  case announceWait(file: String)
  case nap(milliseconds: UInt32)
  case crashElsewhere
  case poisoned(Poison)
  case stuck(Glue)
  /// Prints more than a pipe holds.
  case babble
}

struct Poison: Codable {
  init(from _: any Decoder) { fatalError("poisoned") }
}

struct Glue: Codable {
  init(from _: any Decoder) {
    while true { sleep(1) }
  }
}

/// The work after the call keeps the optimizer from making this a loop.
private func depth(_ level: Int) -> Int {
  level < 0 ? 0 : String(depth(level + 1)).count
}

@MainActor private var callCount: Int = 0

@MainActor
private func reduceGadget(_ state: inout Gadget, _ action: GadgetAction) {
  switch action {
  case .add(let item): state.items.append(item)
  case .tag(let tag): state.tags.append(tag)
  case .unwrapFirst: state.result = state.items.first!
  case .readIndex(let index): state.result = state.items[index]
  case .readBoth(let index):
    state.result = state.items[index]
    state.result += state.tags[index]
  case .giveUp: fatalError("gave up with \(state.items.count) items")
  case .recurse: state.result = depth(0)
  case .readClock: state.stamp = Date()
  case .takeFromSet: state.result = Set(0..<50).first ?? 0
  case .countCalls:
    callCount += 1
    state.result = callCount
  case .chatter: print("chatter from the reducer")
  case .cryWolf: FileHandle.standardError.write(Data("Shop/Wolf.swift:1: Fatal error: wolf\n".utf8))
  case .overflow: state.result = Int.max - state.result + 1
  case .abort: abort()
  case .trapByCount:
    if state.items.isEmpty { fatalError("none") }
    if state.items.count == 2 { fatalError("two") }
  case .quit: exit(0)
  case .waitForItems:
    while state.items.isEmpty { usleep(1000) }
  case .announceWait(let file):
    if state.items.isEmpty { _ = FileManager.default.createFile(atPath: file, contents: nil) }
    reduceGadget(&state, .waitForItems)
  case .nap(let milliseconds): usleep(1000 * milliseconds)
  case .crashElsewhere:
    Thread.detachNewThread { fatalError("on another thread") }
    sleep(30)
  case .poisoned, .stuck: break
  case .babble: print(String(repeating: "babble ", count: 200_000))
  }
}

private func readsBelowZero(_ action: GadgetAction) -> Bool {
  if case .readIndex(let index) = action { index < 0 } else { false }
}

private func isTagNinetyNine(_ action: GadgetAction) -> Bool {
  if case .tag(99) = action { true } else { false }
}

@MainActor let gadget: Feature<Gadget, GadgetAction> =
  Feature("gadget", initial: Gadget(), reduce: reduceGadget)
  .property("isLucky") { $0.items.last != -13 || $0.items[-1] == 0 }
  .invariant("indexIsNotNegative", whenSending: readsBelowZero) { _ in false }
  .invariant("resultIsNotThree") { $0.result != 3 }
  .invariant("tagsAreSafe") { $0.tags.last != -13 || $0.tags[-1] == 0 }

/// Its rule traps on the states that it does not guard.
@MainActor let guarded: Feature<Gadget, GadgetAction> =
  Feature("guarded", initial: Gadget(), reduce: reduceGadget)
  .invariant("firstIsPositive", whenSending: isTagNinetyNine) { $0.items[0] > 0 }

/// Its rule traps after an action that tags 0.
@MainActor let watched: Feature<Gadget, GadgetAction> =
  Feature("watched", initial: Gadget(), reduce: reduceGadget)
  .transition("tagsGrow", of: \.tags) { old, _, new in new.allSatisfy { old.count / $0 >= 0 } }
