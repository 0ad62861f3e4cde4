/// A path into the payload of an action's innermost case, such as `action.name`.
///
/// It must fit at least one of the feature's actions, and is nil for those that it does not fit.
final class ActionPath {
  /// How a path applies to one type of payload.
  private struct Fit {
    let reader: PathReader
    /// Whether it starts inside the payload's one labelled value.
    let skipsLabel: Bool
  }

  /// As it was typed.
  let text: String
  /// What it is in each of the actions that it fits.
  private(set) var type: OperandType = .unknown
  private let path: StatePath
  /// By the numbers of the payloads' layouts.
  private var fits: [Int: Fit?] = [:]

  /// - Parameter whole: Begins with `action`.
  init(_ whole: StatePath, in log: Log) throws(ExpressionError) {
    text = whole.description
    path = whole.droppingFirst()
    let listed = Self.payloads(of: log.actionLayout, inside: [])
    let conformers =
      listed == nil && !log.isRecorded
      ? Conformer.all(of: log.actionLayout.type)?.map(\.type) ?? [] : []
    var payloads =
      listed ?? conformers.flatMap { Self.payloads(of: .of($0), inside: []) ?? [.of($0)] }
    if listed == nil, !payloads.contains(where: { fit(for: $0) != nil }) {
      log.forEachAction { action, arena in
        guard let layout = action.innermostPayload(in: arena)?.resolved(in: arena)?.layout,
          !payloads.contains(layout)
        else { return }
        payloads.append(layout)
      }
    }
    let types = payloads.compactMap { fit(for: $0).map { OperandType($0.reader.layout) } }
    guard !types.isEmpty else { throw misfit(among: payloads) }
    type = .oneOf(types)
  }

  func value(in action: NamedAction?, using arena: Arena) -> Value? {
    guard let payload = action?.innermostPayload(in: arena)?.resolved(in: arena),
      let fit = fit(for: payload.layout)
    else { return nil }
    return try? fit.reader.value(from: fit.skipsLabel ? payload.field(0) : payload, using: arena)
  }

  private func fit(for payload: Layout) -> Fit? {
    if let known = fits[payload.number] { return known }
    let fit = starts(in: payload).lazy.compactMap { start in
      (try? PathReader(start.path, from: start.root)).map {
        Fit(reader: $0, skipsLabel: start.skipsLabel)
      }
    }.first
    fits[payload.number] = .some(fit)
    return fit
  }

  /// A case's only value needs no label, and is itself `action.0`.
  private func starts(in payload: Layout) -> [(path: StatePath, root: Layout, skipsLabel: Bool)] {
    let inner = path.components[0].name == "0" ? path.droppingFirst() : path
    guard payload.isTuple else { return [(inner, payload, false)] }
    return [(path, payload, false)]
      + (payload.fields.count == 1 ? [(inner, payload.fields[0].layout, true)] : [])
  }

  /// The error of the payload that the path gets furthest into.
  private func misfit(among payloads: [Layout]) -> ExpressionError {
    let starts = payloads.flatMap(starts)
    for start in starts
    where (try? StatePath(Array(start.path.components.prefix(1))).layout(in: start.root)) != nil {
      do { _ = try start.path.layout(in: start.root) } catch { return error }
    }
    let name = path.components[0].name ?? path.description
    let names = Set(starts.flatMap { $0.root.unwrapped.fields.map(\.name.string) }).sorted()
    return ExpressionError(
      "no action has '\(name)'" + names.suggestion(for: name), at: path.offset(ofComponent: 0))
  }

  /// The innermost payloads of a type of action; `nil` if the type does not list them.
  private static func payloads(of action: Layout, inside outer: [Layout]) -> [Layout]? {
    guard action.kind == .enumeration else { return action.kind == .record ? [action] : nil }
    return action.cases.flatMap { enumCase -> [Layout] in
      guard let nested = action.nestedAction(in: enumCase) else {
        return enumCase.payload.map { [$0] } ?? []
      }
      return outer.contains(nested) ? [] : payloads(of: nested, inside: outer + [action]) ?? []
    }
  }
}
