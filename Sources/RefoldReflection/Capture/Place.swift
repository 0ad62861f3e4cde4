/// The path by which a capture reached a part. Places share their beginnings, in the capture's arena.
struct Place {
  enum Component {
    case field(Name)
    /// In a set, the place among the members as the capture ordered them.
    case index(Int)
    case key(UnsafePointer<Value>)
    case keyOfEntry(Int)
  }

  private struct Link {
    let component: Component
    let previous: Place?
    let length: Int
    var digest: Int?
  }

  private let link: UnsafeMutablePointer<Link>

  init(_ component: Component, from previous: Place?, in arena: Arena) {
    link = arena.allocate(Link.self, count: 1)
    link.initialize(
      to: Link(component: component, previous: previous, length: (previous?.length ?? 0) + 1))
  }

  var length: Int { link.pointee.length }

  /// Stands for the path's text, which in a deep value would take too long to spell.
  func digest(using arena: Arena) -> Int {
    let unknown = Array(lineage.prefix { $0.link.pointee.digest == nil })
    for place in unknown.reversed() {
      let component = ByteBuffer.string {
        Self.append(place.link.pointee.component, to: $0, using: arena)
      }
      let start = place.link.pointee.previous?.link.pointee.digest ?? 0
      place.link.pointee.digest = start.mixed(with: component.borrowingBytes(\.digest))
    }
    return link.pointee.digest ?? 0
  }

  /// `list.items[3]`
  func text(using arena: Arena) -> String {
    let text = ByteBuffer.string { output in
      for place in lineage.reversed() {
        Self.append(place.link.pointee.component, to: output, using: arena)
      }
    }
    return text.hasPrefix(".") ? String(text.unicodeScalars.dropFirst()) : text
  }

  /// `list.items[*]`, which holds none of the value's own text.
  var generalizedText: String {
    let components = lineage.reversed().map { place -> StatePath.Component in
      if case .field(let name) = place.link.pointee.component { .name(name.string) } else { .every }
    }
    return StatePath(components).brief
  }

  /// Stands for that text, within one process.
  var generalizedHash: Int {
    lineage.reduce(0) { hash, place in
      guard case .field(let name) = place.link.pointee.component else { return hash.mixed(with: 0) }
      return hash.mixed(with: name.hashValue)
    }
  }

  private var lineage: some Sequence<Place> { sequence(first: self) { $0.link.pointee.previous } }

  private static func append(_ component: Component, to output: ByteBuffer, using arena: Arena) {
    switch component {
    case .field(let name):
      output.append(".")
      output.append(name)
    case .index(let index):
      output.append(verbatim: "[\(index)]")
    case .keyOfEntry(let index):
      output.append(verbatim: ".keys[\(index)]")
    case .key(let key):
      output.append("[")
      output.append(key.pointee, using: arena)
      output.append("]")
    }
  }
}
