/// All that a value's mirror shows. A custom mirror is the app's code, so it is read at one go.
struct MirrorReading {
  let subjectType: Any.Type
  let displayStyle: Mirror.DisplayStyle?
  /// Those of superclasses first.
  let children: [Mirror.Child]

  init(of subject: Any) {
    (subjectType, displayStyle, children) = Stack.callingApp {
      let mirror = Mirror(reflecting: subject)
      let lineage = sequence(first: mirror, next: \.superclassMirror)
      return (mirror.subjectType, mirror.displayStyle, lineage.reversed().flatMap(\.children))
    }
  }
}

extension Mirror {
  /// One child, counting those of superclasses first, without loading the others.
  func valueWithInherited(at index: Int) -> Any {
    let inherited = superclassMirror?.countWithInherited ?? 0
    if index < inherited, let superclassMirror {
      return superclassMirror.valueWithInherited(at: index)
    }
    return children[children.index(children.startIndex, offsetBy: index - inherited)].value
  }

  private var countWithInherited: Int {
    (superclassMirror?.countWithInherited ?? 0) + children.count
  }
}
