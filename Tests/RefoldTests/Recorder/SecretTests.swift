import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

@MainActor
struct SecretTests {
  struct Login {
    var password: String = ""
    var draft: String = ""
    var pin: String = ""
    var headers: [String: String] = [:]
    var message: String = ""
    var expiries: [String: Int] = [:]
    var error: (any Error)?
    var isLongEnough: Bool = false
  }

  enum Refusal: Error {
    case wrong(passcode: String)
    case expired(String)
  }
  enum Field { case email, cardNumber }

  struct Opaque: Error {
    var cookie: String
    var retry: @Sendable () -> Void = {}
  }

  enum Action {
    case passwordChanged(String)
    case pinKeyTapped(Character)
    case request(headers: [String: String])
    case signedIn(accessToken: String)
    case failed(any Error)
    case set(Field, String)
    case binding(keyPath: String, value: Any)
    case note(String)
    case paste(String)
  }

  private static func reduce(_ login: inout Login, _ action: Action) {
    switch action {
    case .passwordChanged(let text):
      (login.password, login.draft, login.isLongEnough) = (text, text, text.count > 9)
    case .pinKeyTapped(let key): login.pin.append(key)
    case .request(let headers): login.headers = headers
    case .signedIn(let token): (login.message, login.expiries[token]) = ("Welcome, \(token)!", 60)
    case .failed(let error): login.error = error
    case .set(_, let text), .note(let text): login.message = text
    case .binding(_, let value): login.message = value as? String ?? ""
    case .paste(let text): login.password = text
    }
  }

  private let feature: Feature<Login, Action> = Feature("f", initial: Login(), reduce: Self.reduce)

  @Test func canariesAreInNoLogExpectationPageOrMessage() throws {
    let typed = "Zq7!CANARY-typed"
    let run = try RecordedRun(from: Login(), reduce: Self.reduce) { $0.checkpointInterval = 1 }
    run.send((1...typed.count).map { .passwordChanged(String(typed.prefix($0))) })
    run.send("CANARY".map(Action.pinKeyTapped))
    run.send([
      .request(headers: [
        "Authorization": "Bearer CANARY-header", "X-API-Key": "CANARY", "Accept": "text/plain",
      ]),
      .signedIn(accessToken: "CANARY-token"), .note("it was CANARY-token, I think"),
      .failed(Refusal.wrong(passcode: "CANARY")), .failed(Refusal.expired("CANARY-token")),
      .failed(Opaque(cookie: "CANARY-crumb")), .set(.cardNumber, "4111 CANARY"),
      .set(.email, "al@example.com"),
      .binding(keyPath: "newPassword", value: "CANARY-bound"), .note("done"),
    ])
    let (log, page) = (run.paths[0], run.scratch["page.html"])
    let commands = [
      ["replay", log, "--full"], ["report", log, "-o", page], ["check", "--update", log],
    ]
    let outcomes = try commands.map { try refold(arguments: $0, features: [feature]) }
    let files = try [log, page, log.replacing(".ndjson", with: ".expected")].map(contents)
    for text in files + outcomes.map({ $0.output + $0.errors }) + run.failures {
      #expect(!text.contains("CANARY"))
      #expect(!text.contains("Zq7"))
    }
    #expect(outcomes.map(\.status) == [0, 0, 0])
    #expect(outcomes[0].output.contains("isLongEnough: false → true"))
    #expect(outcomes[0].output.contains("! secrets were masked"))
    for kept in ["text/plain", "al@example.com", "newPassword", "Authorization"] {
      #expect(files[0].contains(kept))
    }
  }

  enum Encoded: Codable, Equatable {
    enum Kind: String, Codable { case token = "password" }

    struct Form: Codable, Equatable {
      private enum CodingKeys: String, CodingKey { case word = "passphrase" }
      var word: String
    }

    case token(Kind, UUID, Date, String)
    case submit(Form)
    case say(String)
  }

  @Test func onlyStringsAreMaskedInACodableAction() throws {
    let id = UUID()
    let run = try RecordedRun(from: 0) { (_: inout Int, _: Encoded) in }
    run.send([
      .token(.token, id, .distantPast, "CANARY-token"), .submit(.init(word: "CANARY")),
      .say("CANARY-token"),
    ])
    let actions = read(try run.text.utf8, as: Encoded.self).actions
    #expect(try !run.text.contains("CANARY"))
    guard case .token(.token, id, .distantPast, let mask) = actions.first else {
      throw Refusal.expired("\(actions)")
    }
    #expect(actions.last == .say(mask))
  }

  @Test func aRawValueThatSpellsASecretIsKept() throws {
    enum Method: String, Codable { case email }
    enum SignIn: Codable { case submit(password: String, method: Method) }
    let run = try RecordedRun(from: 0) { (_: inout Int, _: SignIn) in }
    run.send([.submit(password: "email", method: .email)])
    #expect(try run.text.contains(#""method":"email""#))
    #expect(try !run.text.contains(#""password":"email""#))
  }

  @Test func secretsInURLsPairsAndOtherSpellingsAreMasked() throws {
    struct Entry { var field: String, text: String }
    enum Event {
      case open(URL)
      case compose(URLComponents)
      case headers([(String, String)])
      case enter(Entry)
      case cardNumber(String)
      case show(String)
    }
    let address = "https://al:CANARY@example.com/a?page=2&access_token=CANARY#secret=CANARY"
    let run = try RecordedRun(from: 0) { (_: inout Int, _: Event) in }
    run.send([
      .open(try #require(URL(string: address))),
      .compose(try #require(URLComponents(string: address))),
      .show(address), .headers([("Authorization", "CANARY")]),
      .enter(Entry(field: "pin", text: "CANARY")),
      .cardNumber("4111222233334444"), .show("4111 2222 3333 4444"), .show("4111-2222-3333-4444"),
      .cardNumber(" 5500 6666 7777 8888"), .show("5500666677778888"),
    ])
    for secret in ["CANARY", "2222 3333", "2222-3333", "66667777"] {
      #expect(try !run.text.contains(secret))
    }
    for kept in ["example.com/a?page=2&access_token=", "Authorization"] {
      #expect(try run.text.contains(kept))
    }
    let feature = Feature("f", initial: 0) { (count: inout Int, _: Event) in count += 1 }
    #expect(try feature.replay(run.recorder.fileURLs[0]).state == 10)
  }

  @Test func aShortSecretLeavesCollectionsThatHappenToHoldItAlone() throws {
    let start = Login(headers: ["tab": "tab"], expiries: ["tab": 1])
    let run = try RecordedRun(from: start, reduce: Self.reduce) { $0.checkpointInterval = 1 }
    run.send([.passwordChanged("tab"), .note("a"), .note("b")])
    #expect(try refold("replay", run.folder, features: [feature]).status == 0)
    #expect(try run.text.ranges(of: #"{"tab":"tab"}"#).count == 1)
  }

  @Test func aSecretThatOnlyTheFirstStateHoldsIsNamed() throws {
    let run = try RecordedRun(from: Login(pin: "1234"), reduce: Self.reduce)
    run.send([.note("a")])
    #expect(try refold("bisect", run.folder, features: [feature]).output.contains("app's, at pin;"))
  }

  @Test func aMaskKeepsLengthAndKindsAndDiffersFromRunToRun() throws {
    let masks = try (0..<2).map { _ in
      let run = try RecordedRun(from: Login(), reduce: Self.reduce)
      run.send([.passwordChanged("Ab1! żÉ2345678")])
      return try feature.replay(run.recorder.fileURLs[0]).state.password
    }
    #expect(masks[0].wholeMatch(of: /[A-Z][a-z]\d[!$*._~-] \p{Ll}\p{Lu}\d{7}/) != nil)
    #expect(masks[0] != masks[1])
  }

  @Test(arguments: [
    ("password", true), ("newPasswordChanged", true), ("PIN", true), ("user_pin2", true),
    ("apiKey", true),
    ("X-API-Key", true), ("APIKeys", true), ("Set-Cookie", true), ("cardNumber", true),
    ("CVV", true),
    ("refresh_tokens", true), ("authorizationStatus", false), ("tokenizerFolder", false),
    ("shipping", false),
    ("pinned", false), ("secretary", false), ("cardTitle", false), ("key", false),
  ])
  func namesCountByWholeWords(name: String, isSecret: Bool) throws {
    let run = try RecordedRun(from: 0) { (_: inout Int, _: Action) in }
    run.send([.request(headers: [name: "CANARY"])])
    #expect(try run.text.contains("CANARY") != isSecret)
  }

  @Test(arguments: [([], 2), (["note"], 1)] as [([String], Int)])
  func theNamesCanBeChanged(names: [String], shownCount: Int) throws {
    func ignore(_: inout Int, _: Action) {}
    let run = try RecordedRun(from: 0, reduce: ignore) { $0.secretNames = names }
    run.send([.passwordChanged("CANARY-1"), .note("CANARY-2")])
    #expect(try run.text.ranges(of: "CANARY").count == shownCount)
  }

  @Test func aSecretThatAnActionCarriedUnmaskedIsReported() throws {
    let run = try RecordedRun(from: Login(), reduce: Self.reduce)
    run.send([.paste("hunter22"), .note("a"), .note("b")])
    #expect(run.failures.count == 1)
    #expect(
      run.failures.first?.hasPrefix("the secret in 'password' is in the log unmasked") == true)
    #expect(run.failures.first?.contains("hunter22") == false)
  }

  @Test func theOutputOfEncodeIsLeftAsItIs() throws {
    let scratch = try Scratch()
    let recorder = Recorder<Int, Action>(feature: "f", directory: scratch.url) { _ in
      Data(#"{"password":"mine"}"#.utf8)
    }
    recorder.record(.passwordChanged("mine"))
    #expect(try contents(of: recorder.fileURLs[0].path).contains(#""action":{"password":"mine"}"#))
  }

  @Test func redactionNeverReachesTheAppsObjects() throws {
    final class Cart { var card: String = "4111" }
    struct Screen { let cart: Cart = Cart() }
    func ignore(_: inout Screen, _: Action) {}
    let run = try RecordedRun(from: Screen(), reduce: ignore) {
      $0.redact = .init(
        action: { $0 },
        state: { screen in
          screen.cart.card = "•"
          return screen
        })
    }
    run.send([.note("a"), .note("b")])
    #expect(run.state.cart.card == "4111")
    #expect(try !run.text.contains("$fields"))
    #expect(run.failures.count == 1)
    #expect(run.failures.first?.contains("it holds an object") == true)
  }
}
