/// Reads the debugger's commands, typed or piped, and survives their mistakes.
struct Prompt {
  private static let text: String = "(refold) "

  private let debugger: Debugger
  private let invocation: Invocation
  private let console: Console
  private let pen: Pen
  private let isTyped: Bool
  private let editor: LineEditor?

  init(for debugger: Debugger, in invocation: Invocation) {
    self.debugger = debugger
    self.invocation = invocation
    self.console = invocation.console
    self.pen = invocation.pen
    let environment = invocation.environment
    self.isTyped = environment.input.isTerminal
    // The editor draws on C's standard output, which leads to standard error.
    let canEdit =
      isTyped && environment.ownsProcess && environment.errors.isTerminal
      && environment.variables["TERM"] != "dumb"
    self.editor = canEdit ? LineEditor(completingWith: debugger.completions) : nil
  }

  /// The status is 2 if a piped command failed, since nobody may have seen it.
  func run() throws -> ExitStatus {
    try debugger.greet()
    if isTyped { invocation.surviveInterrupts() }
    var status = ExitStatus.clean
    var repeatable: String?
    while !debugger.isFinished, !console.isClosed {
      if isTyped, editor == nil { pen.write(Self.text, in: .faint) }
      try console.flush()
      console.clearProgress()
      guard let typed = try readLine() else { break }
      guard let line = typed.isEmpty ? repeatable : typed, !line.hasPrefix("#") else { continue }
      if !isTyped { pen.line(Self.text + line, in: .faint) }
      Interrupts.forget()
      do {
        repeatable = nil
        let (command, argument) = try DebuggerCommand.parse(line)
        try debugger.perform(command, argument)
        if command.repeatsOnEnter { repeatable = line }
      } catch {
        console.diagnose { $0.write(error, program: nil) }
        if !isTyped { status = .trouble }
      }
    }
    if isTyped, !debugger.isFinished { pen.line() }
    return status
  }

  /// `nil` at the end of the input.
  private func readLine() throws -> String? {
    if let editor { return editor.read(prompt: Self.text)?.trimmed }
    let line = ByteBuffer()
    while try invocation.environment.input.read(into: line, upTo: 1) == 1, line.bytes.last != 0x0A {
    }
    return line.count == 0 ? nil : line.string.trimmed
  }
}
