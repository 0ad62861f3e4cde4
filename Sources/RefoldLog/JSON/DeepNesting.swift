/// Runs code that recurses through some JSON, on a stack that is large enough for it.
///
/// A state can nest deeper than a log may, and its patches can build it deeper than any one line is.
package func withRoomToNest<Output>(_ texts: [[UInt8]], _ body: () throws -> Output) throws
  -> Output
{
  /// Enough for the frames of a debug build, and never touched unless it is used.
  let bytesPerLevel = 16 << 10
  let depth = texts.map(nestingBound).max() ?? 0
  guard depth > 32 else { return try body() }
  var outcome: Result<Output, any Error> = .failure(
    LogProblem(.syntax(.tooDeep), file: "the state"))
  SystemThread.runAndWait(stackSize: SystemThread.usualStackSize + depth * bytesPerLevel) {
    outcome = Result(catching: body)
  }
  return try outcome.get()
}

/// On any line, a value is no deeper than its brackets plus the slashes of the path that it goes to.
private func nestingBound(of text: [UInt8]) -> Int {
  var (depth, deepest) = (0, 0)
  var (slashes, mostSlashes) = (0, 0)
  var (isInString, isEscaped) = (false, false)
  for byte in text {
    defer { isEscaped = !isEscaped && isInString && byte == UInt8(ascii: "\\") }
    switch Unicode.Scalar(byte) {
    case "\"" where !isEscaped:
      isInString.toggle()
      slashes = 0
    case "/":
      slashes += 1
      mostSlashes = max(mostSlashes, slashes)
    case "[" where !isInString, "{" where !isInString:
      depth += 1
      deepest = max(deepest, depth)
    case "]" where !isInString, "}" where !isInString:
      depth = max(0, depth - 1)
    case "\n":
      isInString = false
    default:
      break
    }
  }
  return deepest + mostSlashes
}
