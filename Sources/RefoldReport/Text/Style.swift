/// How text output looks.
package struct Style: Codable {
  package var usesColor: Bool = false
  /// Shows long values and long lists whole.
  package var isFull: Bool = false
  package var showsTimings: Bool = true
  /// How many elements of a collection an outline lists.
  var mostElements: Int = 50
  /// From this indent on, an outline keeps each value to one line.
  var deepestIndent: Int = 48

  package init() {}
}

package enum Color: UInt8 {
  case bold = 1
  case faint = 2
  case red = 31
  case green = 32
  case yellow = 33
}
