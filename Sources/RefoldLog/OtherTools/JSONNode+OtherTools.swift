/// What other tools put in a log.
extension JSONNode {
  /// What stores send themselves, before any action of the app's. Redux adds random letters to some.
  private static let startUpNames: [String] = [
    "@@INIT", "@@redux/INIT", "@@redux/REPLACE", "@@redux/PROBE_UNKNOWN_ACTION", "@ngrx/store/init",
    "@ngrx/store/update-reducers", "@ngrx/effects/init", "ReSwiftInit",
  ]

  /// The key that names the case in a Redux-style record.
  var typeTag: JSONNode? {
    if let type = key(RecordKey.type.spelling), type.value.kind == .string { return type }
    if let action = key(RecordKey.action.spelling), action.value.kind == .string { return action }
    return nil
  }

  /// The key of a Redux-style record's payload. ReSwift's recorder has a word for none.
  var payloadKey: JSONNode? {
    guard let key = key("payload") else { return nil }
    guard key.value.kind == .string, key.value.spells("ReSwift_Null"),
      self.key("isTypedAction") != nil
    else { return key }
    key.isRead = true
    return nil
  }

  /// Whether this key describes a record, and is never part of its payload.
  var isMetadataKey: Bool {
    [.seq, .time, .timestamp, .meta].contains(RecordKey(self)) || spells("isTypedAction")
  }

  /// What a record calls its action, as far as its shape shows.
  var recordType: String {
    if typeTag == nil, let action = self[.action] { return action.recordType }
    return WrittenCase(self)?.name ?? "untyped"
  }

  /// The name of this record, if it is a store's own start-up action.
  var storeStartUpName: String? {
    let name = recordType
    return Self.startUpNames.first { $0 == name || ($0.hasPrefix("@@redux") && name.hasPrefix($0)) }
  }

  /// For a record that is no action: what it is, if it shows.
  var foreignFormatFault: Fault? {
    if key("eventMessage") != nil { return .systemLogOutput }
    return DevToolsExport.isLike(self) ? .joinedExport : nil
  }
}

extension RecordBatch {
  /// Makes an error of each record in which Apple's system log has hidden or shortened a value.
  func rejectHiddenValues() {
    guard text.contents.firstIndex(ofByte: UInt8(ascii: "<")) != nil else { return }
    for index in 0..<records.count where records[index].kind == .raw {
      let root = root(of: records[index])
      let hidden = (0..<root.span).lazy.map { root + $0 }.first { $0.hiding != nil }
      guard let hidden, let fault = hidden.hiding, root.foreignFormatFault == nil else { continue }
      mark(
        &records[index], as: .error,
        because: problem(.hiddenText(fault), at: hidden, in: records[index]))
    }
  }
}

extension JSONNode {
  /// What the system log has done to this text, if anything.
  fileprivate var hiding: SyntaxFault? {
    guard isText, content.firstIndex(ofByte: UInt8(ascii: "<")) != nil else { return nil }
    let written = content.string
    if written.hasSuffix("<…>") { return .shortened }
    return ["<private>", "<mask.hash: "].contains { written.utf8.contains($0.utf8) }
      ? .privateValue : nil
  }
}
