extension Value {
  /// Roughly how many bytes its JSON takes. It stops counting once that is more than `limit`.
  package func size(upTo limit: Int, in arena: Arena) -> Int {
    if needsFreshStack { return Stack.onFresh { size(upTo: limit, in: arena) } }
    switch kind {
    case .leaf(.string): return string.utf8.count + 3
    case .leaf(.data): return data.count / 3 * 4 + 3
    case .leaf(.uuid), .leaf(.date), .leaf(.text): return 32
    case .leaf: return 6
    default:
      var total = layout.fields.reduce(3) { $0 + $1.name.json.count + 3 }
      for child in children(in: arena) where total <= limit {
        total += child.size(upTo: limit - total, in: arena)
      }
      return total
    }
  }
}
