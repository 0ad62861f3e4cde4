/// Reads pieces of an input that mostly follow each other, a block at a time.
package final class InputWindow {
  private let input: Input
  private let block: ByteBuffer = ByteBuffer()
  private var blockOffset: Int = 0

  package init(on input: Input) {
    self.input = input
  }

  /// Valid until the next call.
  package func bytes(at offset: Int, count: Int) throws -> Bytes {
    if offset < blockOffset || offset + count > blockOffset + block.count {
      block.truncate(to: 0)
      blockOffset = offset
      guard try input.read(into: block, upTo: max(count, 1 << 15), at: offset) >= count else {
        throw LogProblem(.unreadable("the file has changed since it was opened"), file: input.name)
      }
    }
    return block.bytes.part(offset - blockOffset..<offset - blockOffset + count)
  }
}
