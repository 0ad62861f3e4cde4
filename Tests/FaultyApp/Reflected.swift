import Foundation
import RefoldCLI

// A feature whose faults are in code that Refold calls, and the app does not.

struct Looked {
  /// Its mirror never returns once it is stuck.
  struct Glass: CustomReflectable {
    var isStuck: Bool = false

    var customMirror: Mirror {
      while isStuck { sleep(1) }
      return Mirror(self, children: [])
    }
  }

  struct Mine: Identifiable {
    var number: Int

    var id: Int { fatalError("stepped on a mine") }
  }

  indirect enum Chain {
    case end([Mine])
    case link(Chain)
  }

  var glass: Glass = Glass()
  var chain: Chain = .end([])
}

enum LookedAction: Decodable {
  /// Keeps its decoder, as one that decodes lazily does.
  struct Lazy: Decodable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }
  }

  case stick
  case bury(depth: Int, count: Int)
  case later(Lazy)
}

@MainActor let looked: Feature<Looked, LookedAction> = Feature("looked", initial: Looked()) {
  (state: inout Looked, action: LookedAction) in
  switch action {
  case .stick: state.glass.isStuck = true
  case .bury(let depth, let count):
    let mines = (0..<count).map { Looked.Mine(number: 10 * count + $0) }
    state.chain = (0..<depth).reduce(.end(mines)) { chain, _ in .link(chain) }
  case .later(let payload): _ = try? payload.decoder.singleValueContainer().decode(Int.self)
  }
}
