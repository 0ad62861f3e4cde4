/// Shrinking sends a worker thousands of scripts of thousands of pieces, so the ranges go as one block of bytes.
extension Script: Codable {
  private struct Packed: Codable {
    let index: SharedInput
    /// Two bounds for each piece. An empty range stands for the next addition.
    let bounds: Data
    let additions: [Addition]
  }

  package init(from decoder: any Decoder) throws {
    let packed = try Packed(from: decoder)
    var additions = packed.additions[...]
    let size = MemoryLayout<Int>.size
    let pieces = packed.bounds.borrowing { bounds in
      stride(from: 0, to: bounds.count, by: 2 * size).compactMap { offset -> Piece? in
        let range =
          bounds.load(as: Int.self, at: offset)..<bounds.load(as: Int.self, at: offset + size)
        return range.isEmpty ? additions.popFirst().map(Piece.added) : .recorded(range)
      }
    }
    self.init(index: packed.index, pieces: pieces)
  }

  package func encode(to encoder: any Encoder) throws {
    let bounds = ByteBuffer()
    var additions: [Addition] = []
    for piece in pieces where piece.count > 0 {
      var range = 0..<0
      switch piece {
      case .recorded(let recorded): range = recorded
      case .added(let addition): additions.append(addition)
      }
      bounds.append(bitsOf: range.lowerBound)
      bounds.append(bitsOf: range.upperBound)
    }
    try Packed(index: index, bounds: Data(bounds.array), additions: additions).encode(to: encoder)
  }
}
