/// One object of a capture. It is shown at its shortest path, and any other path has a reference to it.
package struct CapturedObject {
  private struct Facts {
    let address: UnsafeRawPointer
    let home: Capture.Spot
    /// The object in which it is shown.
    let owner: CapturedObject?
    /// An owner further out, chosen so that any can be reached in a few such jumps.
    let jump: CapturedObject?
    let level: Int
  }

  private let facts: UnsafeMutablePointer<Facts>

  init(
    at address: UnsafeRawPointer, shownIn home: Capture.Spot, owner: CapturedObject?,
    in arena: Arena
  ) {
    var jump = owner
    if let owner, let first = owner.facts.pointee.jump, let second = first.facts.pointee.jump,
      owner.level - first.level == first.level - second.level
    {
      jump = second
    }
    facts = arena.allocate(Facts.self, count: 1)
    facts.initialize(
      to: Facts(
        address: address, home: home, owner: owner, jump: jump, level: (owner?.level ?? 0) + 1))
  }

  /// No other object has it while the capture lasts, so it tells the same object in a later capture.
  var address: Int { Int(bitPattern: facts.pointee.address) }
  var value: Value { facts.pointee.home.value }
  var home: Capture.Spot { facts.pointee.home }
  var place: Place? { facts.pointee.home.place }

  private var level: Int { facts.pointee.level }

  /// 1 if this is `inner`, 2 if it is its owner, and so on; `nil` if `inner` is not shown inside it.
  func distance(outFrom inner: CapturedObject?) -> Int? {
    guard var current = inner, let start = inner?.level, start >= level else { return nil }
    while current.level > level, let owner = current.facts.pointee.owner {
      let jump = current.facts.pointee.jump ?? owner
      current = jump.level >= level ? jump : owner
    }
    return current.facts == facts ? start - level + 1 : nil
  }
}

extension Value {
  /// The object that this value is, or is a reference to.
  var object: CapturedObject? { parts?.pointee.object }

  /// For a reference to an enclosing object, how many objects out that is.
  var enclosingDistance: Int? { tag > 0 ? tag : nil }

  /// For any other reference, the path at which its object is shown.
  func referencePath(using arena: Arena) -> String {
    object?.place?.text(using: arena) ?? parts?.pointee.values.first?.string ?? "state"
  }
}

extension Arena {
  static let referenceLayout: Layout = Capture.shape(of: Never.self, .reference)

  /// - Parameter pathDigest: Stands for the path at which the object is shown.
  func reference(toPathWith pathDigest: Int, spelled path: String? = nil) -> Value {
    node(Self.referenceLayout, parts: path.map { [store($0)] } ?? [], tag: pathDigest | .min)
  }

  func reference(toEnclosing distance: Int) -> Value {
    node(Self.referenceLayout, parts: [], tag: distance)
  }
}
