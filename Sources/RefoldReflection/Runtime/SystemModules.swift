/// Tells the modules that come with Swift or the operating system, by where they were loaded from.
///
/// The loader is asked once for each module, since on Darwin it scans every symbol to answer.
package struct SystemModules {
  static let ofThisProcess: Locked<SystemModules> = Locked(SystemModules(locating: imagePath))

  private let locate: (Any.Type) -> String
  private var verdicts: [Substring: Bool] = [:]

  /// - Parameter locate: Gives the path of the library or program that declares a type.
  package init(locating locate: @escaping (Any.Type) -> String) {
    self.locate = locate
  }

  package mutating func declare(_ type: Any.Type) -> Bool {
    // For a type in an extension, this names the extension's module too.
    let module = _typeName(type).prefix { $0 != "." }
    if let known = verdicts[module] { return known }
    let path = locate(type)
    let isSystem = ["/lib/swift/", "/System/Library/"].contains { path.firstRange(of: $0) != nil }
    verdicts[module] = isSystem
    return isSystem
  }

  private static func imagePath(of type: Any.Type) -> String {
    TypeMetadata(type).descriptor.flatMap(LoadedImage.init)?.path ?? ""
  }
}
