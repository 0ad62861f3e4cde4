/// Reads and names a log's actions with none of the app's code.
struct RecordedActions {
  private static let unencodable: Name = Name("(unencodable)")
  private static let unnamed: Name = Name("action")
  /// Names are never freed, so a longer text stays a payload.
  private static let longestName: Int = 80

  private var namer: ActionNamer = ActionNamer()

  /// - Returns: An action that is valid while `arena` is.
  mutating func action(in record: JSONNode, knowing types: DescribedTypes, keptIn arena: Arena)
    throws(Misfit) -> NamedAction
  {
    guard let json = record[.action] else {
      guard record[.unencodable] != nil else {
        throw Misfit("this record has no action and no changes", at: record)
      }
      return NamedAction(Self.unencodable)
    }
    guard let value = try types.action(in: record, keptIn: arena) else {
      return Self.action(inOwnFormat: json, keptIn: arena)
    }
    // A model that has methods and no actions records their names.
    if case .leaf(.string) = value.kind, value.string.utf8.count <= Self.longestName {
      return NamedAction(Name(value.string))
    }
    return namer.name(value, in: arena)
  }

  private static func action(inOwnFormat json: JSONNode, keptIn arena: Arena) -> NamedAction {
    let written = WrittenCase(json)
    let payload = written?.payload ?? (json.kind == .string ? nil : json)
    return NamedAction(
      name: written.map { Name($0.name) } ?? unnamed,
      payload: payload.map { FormReader(into: arena).value(of: JSONValue($0), as: nil) },
      isCase: false)
  }
}
