import RefoldEngine
import Transfer

// Composed sub-reducers, nested actions, and navigation held as state.

struct AppState: Codable {
  var transfer: TransferState = TransferState()
  var settings: Settings = Settings()
  var routes: [Route] = []
  var destination: Destination?
}

struct Settings: Codable {
  var currency: String = "EUR"
  var usesBiometrics: Bool = false
}

enum Route: Codable, Equatable {
  case transfer
  case settings
  case account(id: String)
}

enum Destination: Codable {
  case confirmation(from: Account, to: Account, amount: Decimal)
  case receipt(Transaction)
  case help
}

enum SettingsAction {
  case setCurrency(String)
  case toggleBiometrics
}

enum AppAction {
  case transfer(TransferAction)
  case settings(SettingsAction)
  case push(Route)
  case pop
  case popToRoot
  case navigate(Destination?)
  case confirmTransfer
  case showReceipt(Transaction)
}

func reduceSettings(_ settings: inout Settings, _ action: SettingsAction) {
  switch action {
  case .setCurrency(let currency): settings.currency = currency
  case .toggleBiometrics: settings.usesBiometrics.toggle()
  }
}

func reduceApp(_ state: inout AppState, _ action: AppAction) {
  switch action {
  case .transfer(let action): reduceTransfer(&state.transfer, action)
  case .settings(let action): reduceSettings(&state.settings, action)
  case .push(let route): state.routes.append(route)
  case .pop: _ = state.routes.popLast()
  case .popToRoot: state.routes.removeAll()
  case .navigate(let destination): state.destination = destination
  case .showReceipt(let transaction): state.destination = .receipt(transaction)
  case .confirmTransfer:
    // Unguarded on purpose: this is the crash that fixtures/app/crash.ndjson records.
    let form = state.transfer
    state.destination = .confirmation(
      from: form.selectedFrom!, to: form.selectedTo!, amount: form.amount)
  }
}

let appFeature: Feature<AppState, AppAction> =
  Feature("app", initial: AppState(), reduce: reduceApp)
  .property("canSubmit", \.transfer.canSubmit)
  .invariant("noRouteTwiceInARow") { state in
    !zip(state.routes, state.routes.dropFirst()).contains { $0 == $1 }
  }
  .answering(latestOnly: true) { action, state in
    guard case .transfer(let inner) = action else { return [] }
    return inner.possibleAnswers(in: state.transfer).map(AppAction.transfer)
  }
