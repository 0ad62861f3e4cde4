/// Guesses at JSON for a value, from its type alone.
extension Layout {
  func sampleJSON(depth: Int = 0) -> String {
    guard depth < 8 else { return "null" }
    if let form { return form.sampleJSON(depth: depth + 1) }
    let element = (element ?? recipe.content)?.sampleJSON(depth: depth + 1) ?? "null"
    if recipe.key != nil { return hasPlainKeys ? "{}" : "[]" }
    if recipe.method == .collection { return depth < 4 ? "[\(element)]" : "[]" }
    switch kind {
    case .leaf(.bool): return "true"
    case .leaf(.text) where type == Character.self: return "\"a\""
    case .leaf(.string), .leaf(.text): return "\"text\""
    case .leaf(.date): return "\"2027-01-02T09:00:00Z\""
    case .leaf(.uuid): return "\"00000000-0000-4000-8000-000000000000\""
    case .leaf(.data): return "\"\""
    case .leaf: return "1"
    case .optional: return self.element?.recipe.method == .impossible ? "null" : element
    case .enumeration: return cases.first?.sampleJSON(depth: depth + 1) ?? "null"
    case .record, .object: return sampleOfFields(depth: depth)
    case .dynamic: return sampleOfExistential(depth: depth)
    default: return "null"
    }
  }

  func sampleOfFields(depth: Int, nestedAction: String? = nil) -> String {
    let members = fields.enumerated().map { index, field in
      let given = index == placeOfNestedAction ? nestedAction : nil
      return "\"\(field.name.json.string)\":\(given ?? field.layout.sampleJSON(depth: depth + 1))"
    }
    return "{" + members.joined(separator: ",") + "}"
  }

  private func sampleOfExistential(depth: Int) -> String {
    guard let content = likelyTypes.first else { return "null" }
    return
      "{\"$type\":\"\(content.name.json.string)\",\"$value\":\(content.sampleJSON(depth: depth + 1))}"
  }
}

extension Layout.Case {
  func sampleJSON(depth: Int) -> String {
    let key = "\"\(name.string)\""
    guard let payload else { return depth == 0 ? "{\(key):{}}" : key }
    return "{\(key):\(payload.sampleJSON(depth: depth + 1))}"
  }
}
