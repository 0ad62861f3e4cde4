import RefoldEngine

// A reducer that returns its new state with an effect. The state is not Equatable.

struct CounterState: Codable {
  var count: Int = 0
  var isLoading: Bool = false
}

enum CounterAction: Codable {
  case incrementTapped
  case decrementTapped
  case loadTapped
  case dataLoaded(Int)
}

enum CounterEffect {
  case none
  case load
}

func reduceCounter(_ state: CounterState, _ action: CounterAction) -> (CounterState, CounterEffect)
{
  switch action {
  case .incrementTapped: (CounterState(count: state.count + 1, isLoading: state.isLoading), .none)
  case .decrementTapped: (CounterState(count: state.count - 1, isLoading: state.isLoading), .none)
  case .loadTapped: (CounterState(count: state.count, isLoading: true), .load)
  case .dataLoaded(let count): (CounterState(count: count, isLoading: false), .none)
  }
}

let counterFeature: Feature<CounterState, CounterAction> =
  Feature("counter", initial: CounterState(), reduce: reduceCounter)
  .monitor("loadingWhileInFlight", memory: 0) { inFlight, action, state in
    if case .loadTapped = action { inFlight += 1 }
    if case .dataLoaded = action { inFlight -= 1 }
    return state.isLoading == (inFlight > 0)
  }
  .answering { action, _ in
    if case .loadTapped = action { [.dataLoaded(42)] } else { [] }
  }
