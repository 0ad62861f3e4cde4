import Foundation
import RefoldEngine

/// Its initializers draw on a counter, even when they decode.
struct Ticket: Codable, Identifiable {
  nonisolated(unsafe) private static var lastNumber: Int = 0

  var number: Int = {
    lastNumber += 1
    return lastNumber
  }()

  var id: Int { number }
}

struct Queue: Codable {
  var tickets: [Ticket] = []
  var served: Set<String> = []
}

enum QueueAction: Codable {
  case take
  case serve(String)
}

private func reduceQueue(_ queue: inout Queue, _ action: QueueAction) {
  switch action {
  case .take: queue.tickets.append(Ticket())
  case .serve(let name): queue.served.insert(name)
  }
}

@MainActor let tickets: Feature<Queue, QueueAction> =
  Feature("tickets", initial: Queue(), reduce: reduceQueue)
  .invariant("noGaps") { $0.tickets.last?.number ?? 0 == $0.tickets.count }

@MainActor private var isConfigured: Bool = false

@MainActor
private func configuredQueue() -> Queue {
  precondition(!isConfigured)
  isConfigured = true
  return Queue()
}

/// Its initial state can be made only once in a process.
@MainActor let once: Feature<Queue, QueueAction> =
  Feature("once", initial: configuredQueue(), reduce: reduceQueue)
