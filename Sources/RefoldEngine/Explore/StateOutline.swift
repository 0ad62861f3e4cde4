extension Value {
  /// Visits a rough measure of each part near the top of a captured state, with a number for its place.
  ///
  /// The measure is 0 for nil, false, zero or empty. Small counts are exact, since limits are reached one by one.
  func forEachMeasure(
    in arena: Arena, place: Int = 1, depth: Int = 0, _ visit: (_ place: Int, _ measure: Int) -> Void
  ) {
    func rough(_ number: Int64) -> Int {
      number.magnitude <= 128
        ? Int(number) : Int(number.signum()) * (192 - number.magnitude.leadingZeroBitCount)
    }
    func descend(to part: Value?, at index: Int) {
      if depth < 5 {
        part?.forEachMeasure(in: arena, place: place &* 31 &+ index &+ 1, depth: depth + 1, visit)
      }
    }
    switch kind {
    case .leaf(.bool): visit(place, bool ? 1 : 0)
    case .leaf(.signed): visit(place, rough(signed))
    case .leaf(.unsigned): visit(place, rough(Int64(clamping: unsigned)))
    case .record, .object:
      for index in layout.fields.indices { descend(to: field(index), at: index) }
    case .optional:
      let wrapped = wrapped
      visit(place, wrapped == nil ? 0 : 1)
      descend(to: wrapped, at: 0)
    case .enumeration:
      visit(place, tag)
      descend(to: payload(in: arena), at: tag)
    case .array, .set, .dictionary, .orderedDictionary:
      visit(place, rough(Int64(elements(in: arena).count)))
    default:
      break
    }
  }
}
