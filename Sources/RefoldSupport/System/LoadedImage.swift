/// The program or library that an address lies in. Finding it allocates nothing after the first time.
package struct LoadedImage {
  /// `dladdr`, which fills in a `Dl_info`.
  private static let describe = systemFunction(
    "dladdr", as: (@convention(c) (UnsafeRawPointer, UnsafeMutableRawPointer) -> Int32).self)

  private var info: (path: UnsafePointer<CChar>?, start: Int, symbol: Int, symbolStart: Int) = (
    nil, 0, 0, 0
  )

  package init?(containing address: UnsafeRawPointer) {
    guard withUnsafeMutablePointer(to: &info, { Self.describe?(address, $0) ?? 0 }) != 0 else {
      return nil
    }
  }

  package var path: String { info.path.map { String(cString: $0) } ?? "" }
  package var start: Int { info.start }
}
