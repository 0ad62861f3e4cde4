/// Says how a value is recorded, shown in diffs and rebuilt, where its stored fields will not do.
///
/// ```swift
/// extension UIImage: Recordable {
///   public var recordedValue: Data { pngData() ?? Data() }
///
///   public static func rebuilt(from data: Data) -> Self { Self(data: data) ?? Self() }
/// }
/// ```
///
/// Most types need no conformance. Where one does, the recorder's message names it.
public protocol Recordable {
  /// Any type that can itself be recorded.
  associatedtype RecordedValue = Self

  /// What stands for this value in logs, diffs and paths. It is read on the thread that records.
  var recordedValue: RecordedValue { get }

  /// Makes the value again. A log may have been edited, so throw for one that makes no sense.
  static func rebuilt(from value: RecordedValue) throws -> Self

  /// Makes a part of the initial state into what a starting state has there. By default it is replaced.
  mutating func restore(from value: RecordedValue) throws
}

extension Recordable {
  /// Replaces the value with a rebuilt one.
  public mutating func restore(from value: RecordedValue) throws {
    self = try Self.rebuilt(from: value)
  }
}

/// An empty conformance lets a final class be rebuilt from its fields inside an existential.
extension Recordable where RecordedValue == Self {
  /// The value itself.
  public var recordedValue: Self { self }

  /// The value itself.
  public static func rebuilt(from value: Self) -> Self { value }
}
