extension Sequence<String> {
  /// The name that `typed` is most likely a slip for, if any is near enough.
  package func nearest(to typed: String) -> String? {
    let target = Array(typed.lowercased().utf8.prefix(200))
    let scored = map { name -> (name: String, distance: Int) in
      let candidate = Array(name.lowercased().utf8)
      let isPrefix = target.count >= 3 && candidate.starts(with: target)
      return (name, Swift.min(isPrefix ? 1 : .max, editDistance(target, candidate)))
    }
    let best = scored.min { $0.distance < $1.distance }
    return best.flatMap { $0.distance <= Swift.max(2, target.count / 3) ? $0.name : nil }
  }

  /// The end of a message that offers the nearest name, if there is one.
  package func correction(for typed: String) -> String? {
    nearest(to: typed).map { "; did you mean '\($0)'?" }
  }

  /// The end of a message about an unknown name: the nearest one, or else the choices.
  package func suggestion(for typed: String) -> String {
    if let correction = correction(for: typed) { return correction }
    let names = Array(self)
    if names.isEmpty { return "" }
    let listed = names.prefix(12).joined(separator: ", ")
    return "; there \(names.count == 1 ? "is" : "are") \(listed)\(names.count > 12 ? ", …" : "")"
  }
}

private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var row = Array(0...b.count)
  for (i, first) in a.enumerated() {
    var diagonal = row[0]
    row[0] = i + 1
    for (j, second) in b.enumerated() {
      let best = min(row[j] + 1, row[j + 1] + 1, diagonal + (first == second ? 0 : 1))
      (diagonal, row[j + 1]) = (row[j + 1], best)
    }
  }
  return row[b.count]
}
