import RefoldPlatform

/// Reads lines from the terminal with the system's libedit: editing, history and Tab completion.
///
/// The library is loaded at run time, so that building needs no header. Its readline interface is
/// used because the native one is variadic, which Swift cannot call.
final class LineEditor {
  /// What may follow the text up to the cursor.
  enum Completions {
    case endings([String], thenSpace: Bool)
    case fileNames
  }

  private typealias Text = UnsafeMutablePointer<CChar>
  private typealias ReadLine = @convention(c) (UnsafePointer<CChar>) -> Text?
  private typealias AddHistory = @convention(c) (UnsafePointer<CChar>) -> Int32
  private typealias Complete =
    @convention(c) (UnsafePointer<CChar>, Int32, Int32) -> UnsafeMutablePointer<Text?>?

  private typealias Configure = @convention(c) (UnsafePointer<CChar>) -> Int32

  /// Makes Ctrl-C a key that puts itself in the line and ends it. As a signal it would go unnoticed,
  /// since Apple's libedit then reads again. Later versions undo these at each line, and do notice the signal.
  private static let interruptSettings: [String] = ["setty -d -intr", #"bind -s ^C '^V^C\n'"#]
  private static let interruptKey: Character = "\u{3}"

  private static let libraryNames: [String] = ["libedit.3.dylib", "libedit.so.2", "libedit.so.0"]
  /// The editor that is reading, for a callback that is given no context.
  nonisolated(unsafe) private static var current: LineEditor?

  private let library: UnsafeMutableRawPointer
  private let readLine: ReadLine
  private let addHistory: AddHistory
  private let complete: (String) -> Completions
  private var latestLine: String?

  /// `nil` where the system has no libedit.
  init?(completingWith complete: @escaping (String) -> Completions) {
    guard let library = Self.libraryNames.lazy.compactMap({ dlopen($0, RTLD_NOW) }).first,
      let readLine = dlsym(library, "readline"), let addHistory = dlsym(library, "add_history")
    else { return nil }
    self.library = library
    self.readLine = unsafeBitCast(readLine, to: ReadLine.self)
    self.addHistory = unsafeBitCast(addHistory, to: AddHistory.self)
    self.complete = complete
    Self.useUTF8()
    let callback: Complete = { word, _, _ in LineEditor.current?.matches(for: String(cString: word))
    }
    variable("rl_attempted_completion_function", as: Complete?.self)?.pointee = callback
    let initialize = dlsym(library, "rl_initialize").map {
      unsafeBitCast($0, to: (@convention(c) () -> Int32).self)
    }
    let configure = dlsym(library, "rl_parse_and_bind").map {
      unsafeBitCast($0, to: Configure.self)
    }
    _ = initialize?()
    for setting in Self.interruptSettings { _ = configure?(setting) }
  }

  /// `nil` at the end of the input. Ctrl-C, or a signal, drops the line and starts another.
  func read(prompt: String) -> String? {
    Self.current = self
    defer { Self.current = nil }
    errno = 0
    guard let text = readLine(prompt) else {
      guard errno == EINTR else { return nil }
      putchar(0x0A)
      return read(prompt: prompt)
    }
    defer { free(text) }
    let line = String(cString: text)
    if line.contains(Self.interruptKey) { return read(prompt: prompt) }
    if !line.trimmed.isEmpty, line != latestLine {
      _ = addHistory(line)
      latestLine = line
    }
    return line
  }

  /// In any other locale, libedit drops whatever is not ASCII.
  private static func useUTF8() {
    typealias SetLocale = @convention(c) (Int32, UnsafePointer<CChar>) -> Text?
    #if canImport(Darwin)
      let (characterTypes, name) = (Int32(2), "UTF-8")
    #else
      let (characterTypes, name) = (LC_CTYPE, "C.UTF-8")
    #endif
    _ = systemFunction("setlocale", as: SetLocale.self)?(characterTypes, name)
  }

  private func variable<Value>(_ name: String, as _: Value.Type) -> UnsafeMutablePointer<Value>? {
    dlsym(library, name)?.assumingMemoryBound(to: Value.self)
  }

  /// What libedit asks for: the matches' common start, the matches, and a null. It frees them.
  private func matches(for word: String) -> UnsafeMutablePointer<Text?>? {
    guard let line = variable("rl_line_buffer", as: Text?.self)?.pointee,
      let cursor = variable("rl_point", as: Int32.self)?.pointee
    else { return nil }
    let typed = UnsafeRawBufferPointer(start: line, count: strnlen(line, Int(cursor)))
    var (endings, thenSpace, isFinal) = ([String](), false, Int32(0))
    if case .endings(let found, let space) = complete(String(decoding: typed, as: UTF8.self)) {
      (endings, thenSpace, isFinal) = (found, space, 1)
    }
    variable("rl_attempted_completion_over", as: Int32.self)?.pointee = isFinal
    variable("rl_completion_append_character", as: Int32.self)?.pointee = thenSpace ? 0x20 : 0
    guard let first = endings.first else { return nil }
    let common = endings.reduce(first) { String(zip($0, $1).prefix(while: ==).map(\.0)) }
    let words = ([common] + (endings.count > 1 ? endings : [])).map { strdup(word + $0) } + [nil]
    let list = calloc(words.count + 1, MemoryLayout<Text?>.stride)?.assumingMemoryBound(
      to: Text?.self)
    list?.initialize(from: words, count: words.count)
    return list
  }
}
