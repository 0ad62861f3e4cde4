#if canImport(Combine)
  import Combine
#endif

/// Who may be changing an object while a recorder reads it.
///
/// Nothing at run time says which thread or actor owns an object, so this goes by its class.
enum Sharing {
  /// It has only constants, or the app has vouched for it.
  case nobody
  /// An observable model, which views read.
  case mainThread
  /// A private or nested class. As a struct's only field, it is that struct's own storage.
  case itsStruct
  case anybody
  /// An actor, or a class that keeps a lock beside its fields. Other threads are sure to use it.
  case lockHolder
}

extension TypeMetadata {
  private static let lockNames: [String] = [
    "NSLock", "NSRecursiveLock", "NSCondition", "DispatchSemaphore", "DispatchQueue",
    "dispatch_queue", "dispatch_semaphore",
  ]

  /// For a class.
  var sharing: Sharing {
    if type is any SafeToRecord.Type || type is any Recordable.Type { return .nobody }
    if isManagedBuffer || type is any Actor.Type { return .lockHolder }
    let properties = reflectedProperties
    if !properties.contains(where: \.isVariable) { return .nobody }
    if properties.contains(where: { TypeMetadata($0.type).isLock(searching: 2) }) {
      return .lockHolder
    }
    if isObservableObject || properties.contains(where: \.showsObservation) { return .mainThread }
    // A private type's name has its file in it, as a nested type's has the outer one.
    let levels = _typeName(type).removingGenericArguments.split(separator: ".").count
    return levels > 2 ? .itsStruct : .anybody
  }

  /// Whether it keeps values where reflection does not reach, as a SwiftData or Core Data object does.
  var keepsValuesOutOfSight: Bool {
    kind == .object && !isOfSystem
      && (reflectedProperties.contains(where: \.isMacrosOwnStore)
        || lineage.dropFirst().contains { $0.isOfSystem && shortName(of: $0.type) != "NSObject" })
  }

  private var isObservableObject: Bool {
    #if canImport(Combine)
      type is any ObservableObject.Type
    #else
      false
    #endif
  }

  /// - Parameter levels: How far to look inside a wrapper that holds nothing else.
  private func isLock(searching levels: Int) -> Bool {
    let name = _typeName(type, qualified: false)
    if namesSystemLock(name) || name == "OSAllocatedUnfairLock<()>"
      || Self.lockNames.contains(where: { name.firstRange(of: $0) != nil })
    {
      return true
    }
    guard levels > 0, kind == .structure || kind == .object, reflectedProperties.count == 1 else {
      return false
    }
    return TypeMetadata(reflectedProperties[0].type).isLock(searching: levels - 1)
  }
}

extension TypeMetadata.StoredProperty {
  private var isRegistrar: Bool { name.hasPrefix("_$") && name.hasSuffix("Registrar") }

  fileprivate var showsObservation: Bool { isRegistrar || type is any ObservedWrapper.Type }

  fileprivate var isMacrosOwnStore: Bool {
    name.hasPrefix("_$") && !isRegistrar && !TypeMetadata(type).isTrivial
  }
}
