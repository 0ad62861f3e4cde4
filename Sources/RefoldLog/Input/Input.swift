/// A file or a pipe that holds a log or a state, and can be read any number of times.
///
/// A pipe is copied to a temporary file as it is read. The files are all that there is to an input,
/// so another process that has them can go on where this one left off.
package final class Input: Sendable {
  package let name: String
  /// Holds everything read so far, from `origin` on.
  package let stored: File
  /// Where more comes from, if the input is a pipe.
  package let pipe: File?
  package let origin: Int
  /// Empty unless it joins the files of a session.
  package let parts: [Part]
  /// Is held from reading a piece of a pipe until that is stored.
  private static let copying: Monitor = Monitor()

  package init(name: String, stored: File, pipe: File?, origin: Int, parts: [Part] = []) {
    self.parts = parts
    self.name = name
    self.stored = stored
    self.pipe = pipe
    self.origin = origin
  }

  /// The input that starts at the file's current position.
  package convenience init(_ file: File, name: String? = nil) throws {
    if FileStatus(of: file)?.size == nil {
      self.init(name: name ?? file.path, stored: try .temporary(), pipe: file, origin: 0)
    } else {
      self.init(name: name ?? file.path, stored: file, pipe: nil, origin: file.position)
    }
  }

  /// A text that is in no file.
  package convenience init(holding text: String, name: String) throws {
    self.init(name: name, stored: try .temporary(), pipe: nil, origin: 0)
    try stored.write(text)
  }

  /// `nil` for a pipe.
  package var size: Int? { pipe == nil ? FileStatus(of: stored)?.size : nil }

  /// Whether a recorder has it open.
  package var isBeingWritten: Bool {
    (parts.last.flatMap { try? File($0.path) } ?? stored).isBeingWritten
  }

  package func open() -> any ByteSource { Cursor(over: self) }

  /// Appends up to `count` bytes. Returns how many, which is 0 only at the end.
  package func read(into buffer: ByteBuffer, upTo count: Int, at offset: Int) throws -> Int {
    var isAtEnd = false
    while true {
      let found = try stored.read(into: buffer, upTo: count, at: origin + offset)
      guard found == 0, !isAtEnd, let pipe else { return found }
      // Not for ever, since an abandoned pass may take what comes.
      guard pipe.becomesReadable(withinMilliseconds: 50) else { continue }
      try Self.copying.locked {
        guard pipe.becomesReadable(withinMilliseconds: 0) else { return }
        let start = buffer.count
        isAtEnd = try pipe.read(into: buffer, upTo: count) == 0
        try stored.write(buffer.bytes.part(start...))
        buffer.truncate(to: start)
      }
    }
  }

  /// Call this before the process ends. It waits until no thread holds a piece of a pipe that the next process will need.
  package static func stopReadingPipes() {
    copying.lock()
  }

  private final class Cursor: ByteSource {
    private let input: Input
    private var offset: Int = 0

    init(over input: Input) {
      self.input = input
    }

    var isLive: Bool { input.pipe != nil }

    var hasMoreSoon: Bool {
      guard let pipe = input.pipe, offset == FileStatus(of: input.stored)?.size else { return true }
      return pipe.becomesReadable(withinMilliseconds: 20)
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
      let count = try input.read(into: buffer, upTo: limit, at: offset)
      offset += count
      return count
    }
  }
}

extension File {
  /// Everything in the file at `path`.
  package static func contents(of path: String) throws -> [UInt8] {
    try Input(File(path)).open().readAll()
  }
}
