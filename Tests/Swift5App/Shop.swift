import RefoldEngine

struct Cart {
  var total: Int = 0

  var canCheckout: Bool { total > 0 }
}

enum CartAction: Codable, Equatable {
  case add(Int)
  case checkout
}

func reduceCart(_ cart: inout Cart, _ action: CartAction) {
  if case .add(let price) = action { cart.total += price }
}

@MainActor
final class Till {
  var count: Int = 0

  func apply(_: CartAction) { count += 1 }
}

/// A main-actor state, which also has to build in this mode.
@MainActor let till: Feature<Till, CartAction> = Feature("till", initial: Till()) { till, action in
  till.apply(action)
}
