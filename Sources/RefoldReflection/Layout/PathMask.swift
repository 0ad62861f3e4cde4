/// The fields to leave out of a value, as a tree of names. `[*]` stands for every element.
package struct PathMask: Hashable, Sendable {
  package static let everyElement: String = "[*]"

  private var children: [String: PathMask] = [:]
  private(set) var isLeftOut: Bool = false

  package init() {}

  package mutating func leaveOut(_ path: ArraySlice<String>) {
    guard let first = path.first else {
      isLeftOut = true
      return
    }
    children[first, default: PathMask()].leaveOut(path.dropFirst())
  }

  subscript(name: String) -> PathMask? { children[name] }
}
