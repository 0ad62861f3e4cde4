/// A file or a pipe that holds a log or a state.
package final class Input: Sendable {
  package let name: String
  /// A file that holds everything read so far, from `origin` on; `nil` for a pipe read only once.
  package let stored: File?
  private let pipe: File?
  private let origin: Int
  private let pipeReading: Monitor = Monitor()

  /// - Parameter isReadAgain: Spools a pipe to a temporary file as it is read.
  package init(_ file: File, name: String? = nil, isReadAgain: Bool = false) throws {
    self.name = name ?? file.path
    if file.size != nil {
      (stored, pipe) = (file, nil)
      origin = file.descriptor == STDIN_FILENO ? Int(lseek(STDIN_FILENO, 0, SEEK_CUR)) : 0
    } else {
      (stored, pipe, origin) = (isReadAgain ? try File.temporary() : nil, file, 0)
    }
  }

  /// `nil` for a pipe.
  package var size: Int? { pipe == nil ? stored?.size : nil }

  package func open() -> any ByteSource { Pass(over: self) }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    let count = try stored?.read(into: buffer, at: origin + offset) ?? 0
    guard count == 0, let pipe else { return count }
    return try pipeReading.locked {
      // An abandoned pass may have spooled more while this one waited its turn.
      if let count = try stored?.read(into: buffer, at: offset), count > 0 { return count }
      let count = try pipe.read(into: buffer)
      try stored?.write(UnsafeRawBufferPointer(rebasing: buffer[..<count]))
      return count
    }
  }

  private final class Pass: ByteSource {
    private let input: Input
    private var offset: Int = 0

    init(over input: Input) {
      self.input = input
    }

    var isLive: Bool { input.pipe != nil }
    var hasMoreSoon: Bool { input.pipe?.becomesReadable(withinMilliseconds: 20) ?? true }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
      let count = try input.read(into: buffer, at: offset)
      offset += count
      return count
    }
  }
}
