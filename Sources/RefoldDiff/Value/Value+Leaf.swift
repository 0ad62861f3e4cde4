/// Reading leaves. Each accessor is for the kinds of leaf that its name says.
extension Value {
  package var bool: Bool { address.read(as: Bool.self) }
  package var double: Double { address.read(as: Double.self) }
  package var float: Float { address.read(as: Float.self) }
  package var decimal: Decimal { address.read(as: Decimal.self) }
  package var date: Date { address.read(as: Date.self) }
  var data: Data { address.read(as: Data.self) }

  package var signed: Int64 {
    switch layout.size {
    case 1: Int64(address.read(as: Int8.self))
    case 2: Int64(address.read(as: Int16.self))
    case 4: Int64(address.read(as: Int32.self))
    default: address.read(as: Int64.self)
    }
  }

  package var unsigned: UInt64 {
    switch layout.size {
    case 1: UInt64(address.read(as: UInt8.self))
    case 2: UInt64(address.read(as: UInt16.self))
    case 4: UInt64(address.read(as: UInt32.self))
    default: address.read(as: UInt64.self)
    }
  }

  /// For a string, a UUID, a wide number, or a leaf known by its text.
  package var string: String {
    if kind == .leaf(.string) { return address.read(as: String.self) }
    if kind == .leaf(.uuid) { return address.read(as: UUID.self).uuidString }
    if layout.type == URL.self { return address.read(as: URL.self).absoluteString }
    let value = loaded
    if let type = value as? Any.Type { return qualifiedName(of: type) }
    return String(describing: value)
  }
}
