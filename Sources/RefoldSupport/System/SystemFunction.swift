import RefoldPlatform

/// A C function that Swift's system modules do not declare on every platform; `nil` if it is absent.
///
/// - Parameter type: Its `@convention(c)` type.
package func systemFunction<Function>(_ name: String, as type: Function.Type) -> Function? {
  dlsym(dlopen(nil, RTLD_NOW), name).map { unsafeBitCast($0, to: type) }
}
