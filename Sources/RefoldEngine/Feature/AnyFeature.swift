/// A ``Feature`` of any state and action.
public protocol Replayable: Sendable {
  /// The feature with its types erased.
  var erased: AnyFeature { get }
}

/// A ``Feature`` with its types erased, which lets one program hold several.
///
/// It may be passed between threads, since its closures are only ever called on the main one.
public struct AnyFeature: @unchecked Sendable {
  typealias Reduce = (_ state: Slot, _ action: Slot, ActionContext?) -> Void

  package struct Property {
    package let name: Name
    let getter: StateGetter
  }

  /// What `--feature` and a log's header call it.
  public let name: String
  package let stateType: Any.Type
  package let actionType: Any.Type
  let effectType: Any.Type
  var format: ActionFormat
  let usesContext: Bool
  let makeInitialState: (Slot) -> Void
  let reduce: Reduce
  package var properties: [Property] = []
  package var invariants: [Invariant] = []
  var declarations: Declarations = Declarations()
  var ignoredPaths: [String] = []
  var idKeyPaths: [AnyKeyPath] = []
  /// Whether it comes with `refold`, so that a log of its name may well be of somebody else's feature.
  package var isBundled: Bool = false

  var stateTypeName: String { Layout.of(stateType).name.json.string }

  /// The state's layout without the ignored paths. Throws if the declaration is faulty.
  package func stateLayout() throws -> Layout {
    if mayDropState { throw RefoldError(.resultMayBeState(feature: name)) }
    if format.hasUselessDecoder {
      throw RefoldError(
        .other("'\(name)' has a JSONDecoder, but \(actionType) is not Decodable; leave out decode:")
      )
    }
    try requireUnique(invariants.map(\.name) + [Halt.Kind.crash.rawValue, Failure.divergence.name])
    try requireUnique(properties.map(\.name.string))
    try confirmRenames()
    return .of(stateType, ignoredPaths.isEmpty && idKeyPaths.isEmpty ? nil : try layoutOptions())
  }

  /// The state's layout with its ignored paths.
  var wholeStateLayout: Layout {
    var options = LayoutOptions()
    options.idKeyPaths = idKeyPaths
    return .of(stateType, idKeyPaths.isEmpty ? nil : options)
  }

  func layoutOptions() throws -> LayoutOptions {
    var options = LayoutOptions(
      leavingOut: try checkedIgnoredPaths { path throws(ExpressionError) in
        _ = try path.layout(in: .of(stateType))
      })
    options.idKeyPaths = idKeyPaths
    return options
  }

  /// Checks the ignored paths that lead into a wrapper, of which only a state can tell the type.
  func confirmIgnoredPaths(in live: LiveState) throws {
    let arena = Arena()
    guard !ignoredPaths.isEmpty, live.wholeState.layout.mayHoldReference,
      let state = try? arena.capture(live.wholeState, numbering: Numbering())
    else { return }
    try checkedIgnoredPaths { path throws(ExpressionError) in
      try path.confirm(in: state, using: arena)
    }
  }

  /// Throws for a path that `check` finds to lead nowhere.
  @discardableResult
  private func checkedIgnoredPaths(by check: (StatePath) throws(ExpressionError) -> Void) throws
    -> [StatePath]
  {
    try ignoredPaths.map { text in
      do throws(ExpressionError) {
        let path = try StatePath(parsing: text)
        try check(path)
        guard path == path.generalized else {
          throw ExpressionError("only [*] can stand for an index or a key", at: 0)
        }
        if path.endsInCount(in: .of(stateType)) {
          throw ExpressionError("a count is not stored; ignore the collection", at: 0)
        }
        return path
      } catch {
        throw RefoldError(.badIgnoredPath(text, cause: error.cause))
      }
    }
  }

  /// A closure without parameter types that returns the new state also fits the `inout` shape,
  /// where its result would be dropped as an effect.
  private var mayDropState: Bool {
    guard effectType != Void.self else { return false }
    let (effect, state) = (Layout.of(effectType), Layout.of(stateType).unwrapped)
    let results = [effect] + (effect.isTuple ? effect.fields.prefix(1).map(\.layout) : [])
    return state.kind == .dynamic || results.contains { $0.unwrapped.isKind(of: state) }
  }

  private func requireUnique(_ names: [String]) throws {
    var seen: Set<String> = []
    for name in names where !seen.insert(name).inserted { throw RefoldError(.duplicateName(name)) }
  }
}

extension [AnyFeature] {
  /// The feature with this name, or the first if there is no name.
  package func named(_ name: String?) throws -> AnyFeature {
    guard let feature = first(where: { name == nil || $0.name == name }) else {
      throw RefoldError(.unknownFeature(name ?? "", among: map(\.name)))
    }
    return feature
  }
}
