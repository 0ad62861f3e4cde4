extension Value {
  /// A number that is the same in every process for the same value, dates and UUIDs aside.
  ///
  /// Those are what a reducer makes afresh in each run, so two honest runs have the same digest.
  /// Symbols and references are left out too, since they may spell such a value.
  package func steadyDigest(in arena: Arena) -> Int {
    if Stack.isLow { return Stack.onFresh { steadyDigest(in: arena) } }
    func digest(of part: Value) -> Int { part.steadyDigest(in: arena) }
    switch kind {
    case .leaf(.date), .leaf(.uuid), .leaf(.symbol), .reference:
      return 0
    case .leaf(.bool), .leaf(.signed), .leaf(.unsigned), .leaf(.double), .leaf(.float):
      return bytes.digest
    case .leaf(.string):
      return string.borrowingBytes(\.digest)
    case .leaf:
      return ByteBuffer.string { $0.append(self, using: arena) }.borrowingBytes(\.digest)
    case .set, .dictionary:
      let (keys, values) = entries(in: arena)
      return zip(keys, values).reduce(0) { $0 &+ digest(of: $1.0).mixed(with: digest(of: $1.1)) }
    default:
      let start = kind == .enumeration ? caseName.json.digest : 1
      return children(in: arena).reduce(start) { $0.mixed(with: digest(of: $1)) }
    }
  }
}

extension Change {
  /// As a value's. Indices are left out, since a fresh key can sort anywhere.
  package func steadyDigest(in arena: Arena) -> Int {
    var place = 0
    for case .field(let name) in path { place = place.mixed(with: name.json.digest) }
    switch operation {
    case .add(let value), .replace(_, let value):
      return place.mixed(with: value.steadyDigest(in: arena))
    case .remove(let value): return ~place.mixed(with: value.steadyDigest(in: arena))
    case .move: return place
    }
  }
}
