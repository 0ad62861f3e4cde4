#if canImport(Combine)
  import Combine
#endif

/// A property wrapper whose storage changes shape once something observes it. Only its value counts.
package protocol ObservedWrapper {
  associatedtype Value

  /// Setting it keeps the observers.
  var currentValue: Value { get set }

  init(initialValue: Value)
}

#if canImport(Combine)
  extension Published: ObservedWrapper {
    package var currentValue: Value {
      get { PublishedOwner(of: self).value }
      set {
        let owner = PublishedOwner(of: self)
        owner.value = newValue
        self = owner.wrapper
      }
    }
  }

  /// `Published` gives its value only to a class that has it as a property.
  private final class PublishedOwner<Value> {
    @Published var value: Value

    init(of wrapper: Published<Value>) {
      _value = wrapper
    }

    var wrapper: Published<Value> { _value }
  }
#endif
