extension Value {
  /// Two long strings or `Data`, without most of what they have in common at their ends. Any other
  /// values are returned as they are.
  ///
  /// - Parameter context: How many common bytes to keep on each side of what differs.
  package func narrowed(against new: Value, context: Int, in arena: Arena) -> (
    old: Value, new: Value
  ) {
    guard let before = unwrapped(in: arena), let after = new.unwrapped(in: arena),
      before.layout == after.layout
    else { return (self, new) }
    func narrow(_ old: Bytes, _ new: Bytes, as make: (Bytes) -> Any) -> (Value, Value) {
      let splice = Splice(fromText: old, to: new, context: context)
      return (arena.store(make(splice.middle(of: old))), arena.store(make(splice.middle(of: new))))
    }
    switch before.kind {
    case .leaf(.string):
      return before.string.borrowingBytes { old in
        after.string.borrowingBytes { narrow(old, $0, as: \.string) }
      }
    case .leaf(.data):
      return before.data.borrowing { old in after.data.borrowing { narrow(old, $0) { Data($0) } } }
    default:
      return (self, new)
    }
  }

  /// For a long string or `Data`, the text that its JSON has in quotes.
  var longJSONText: String? {
    let value = kind == .optional ? wrapped?.shown : shown
    let text: String? =
      switch value?.kind {
      case .leaf(.string): value?.string
      case .leaf(.data): value?.data.base64EncodedString()
      default: nil
      }
    return text?.utf8.count ?? 0 >= Splice.shortestText ? text : nil
  }
}
