import Foundation
import RefoldCLI
import Testing

/// Types at the debugger's prompt, on a terminal of its own.
@Suite(
  .startsPrograms,
  .enabled(if: Terminal.hasLineEditor, "the system has no libedit"),
  .enabled(if: access("/dev/ptmx", R_OK | W_OK) == 0, "the system has no pseudo-terminals"))
struct PromptTests {
  @Test(arguments: [
    ("go\t4", "#4 pop"), ("goto end\np transfer.acc\t[id: \"1\"].na\t", "\"Main\""),
    ("p !canSubmit && rou\t.co\t == 0", "true"),
    ("b transfer.sub\t", "Breakpoint 1: transfer.submitTransfer"),
    ("send settings.s\t\"é\"", "\"EUR\" → \"é\""), ("next\n\u{10}", "#2 "),
    ("oto 4\u{1}g", "#4 pop"),
  ])
  func keysEditAndCompleteALine(keys: String, answer: String) throws {
    let terminal = try Terminal(running: ["debug", fixture("app/transfer-and-receipt.ndjson")])
    var shown = try terminal.read(until: Terminal.prompt)
    for line in keys.split(separator: "\n") {
      try terminal.type(line + "\n")
      shown = try terminal.read(until: Terminal.prompt)
    }
    #expect(shown.contains(answer), "\(shown)")
  }

  @Test func controlCDropsTheLine() throws {
    let terminal = try Terminal(running: ["debug", fixture("app/transfer-and-receipt.ndjson")])
    _ = try terminal.read(until: Terminal.prompt)
    try terminal.type("goto 3")
    _ = try terminal.read(until: "goto 3")
    // A signal interrupts only a read that has begun.
    let isDropped = try (1...60).contains { _ in
      try terminal.type("\u{3}")
      return try terminal.readForASecond().hasSuffix(Terminal.prompt)
    }
    try #require(isDropped)
    try terminal.type("next\n")
    #expect(try terminal.read(until: "#1 ").contains("next"))
  }

  @Test func controlCDropsACommandThatIsRunning() throws {
    let scratch = try Scratch()
    let log = try scratch.write(
      #"{"add":1} {"announceWait":{"file":"\#(scratch["waiting"])"}}"#, to: "a.ndjson")
    let terminal = try Terminal(running: ["debug", log, "--timeout", "0"], in: "faulty-app")
    _ = try terminal.read(until: Terminal.prompt)
    try terminal.type("skip 1\n")
    try scratch.waitForFile("waiting")
    terminal.child.send(SIGINT)
    #expect(try terminal.read(until: Terminal.prompt).contains("interrupted"))
    try terminal.type("goto end\n")
    #expect(try terminal.read(until: Terminal.prompt).contains("#2 announceWait"))
  }
}

/// `refold` on a pseudo-terminal.
private struct Terminal {
  static let hasLineEditor: Bool = ["libedit.3.dylib", "libedit.so.2"].contains {
    (name: String) in dlopen(name, RTLD_NOW) != nil
  }

  static let prompt: String = "(refold) "

  private let keyboard: File
  let child: ChildProcess

  init(running arguments: [String], in program: String = "refold") throws {
    typealias Open =
      @convention(c) (
        UnsafeMutablePointer<Int32>, UnsafeMutablePointer<Int32>, UnsafeRawPointer?,
        UnsafeRawPointer?, UnsafeRawPointer?
      ) -> Int32
    var (ours, theirs) = (Int32(0), Int32(0))
    try #require(systemFunction("openpty", as: Open.self)?(&ours, &theirs, nil, nil, nil) == 0)
    keyboard = File(adopting: ours, path: "terminal")
    let screen = File(adopting: theirs, path: "terminal")
    let variables = ProcessInfo.processInfo.environment.merging(
      ["TERM": "vt100", "NO_COLOR": "1", "EDITRC": "/dev/null"]) { $1 }
    // Linux's libedit leaves Ctrl-C a signal, which only a controlling terminal sends.
    let controlling = File.exists("/usr/bin/setsid") ? ["/usr/bin/setsid", "--ctty"] : []
    let words = controlling + [builtProgram(program)] + arguments
    child = try ChildProcess(
      words[0], arguments: Array(words.dropFirst()), variables: variables,
      files: [screen, screen, screen])
  }

  func type(_ keys: some StringProtocol) throws {
    try keyboard.write(String(keys))
  }

  func readForASecond() throws -> String {
    let shown = ByteBuffer()
    while keyboard.becomesReadable(withinMilliseconds: 1000),
      try keyboard.read(into: shown, upTo: 100) > 0
    {}
    return shown.string
  }

  func read(until ending: String) throws -> String {
    let shown = ByteBuffer()
    while !shown.string.hasSuffix(ending) {
      try #require(keyboard.becomesReadable(withinMilliseconds: 120_000), "\(shown.string)")
      _ = try keyboard.read(into: shown, upTo: 1)
    }
    return shown.string
  }
}
