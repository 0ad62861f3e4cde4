/// Classifies the records of a batch and decodes their actions. Each thread has its own.
final class RecordDecoder {
  /// The keys of a record that say what kind of record it is.
  private struct Outline {
    var action: JSONNode?
    var state: JSONNode?
    var sequenceNumber: JSONNode?
    var time: JSONNode?
    var timestamp: JSONNode?
    var seed: JSONNode?
    var marker: JSONNode?
    var masked: JSONNode?
    var isHeader: Bool = false
    var hasTypeTag: Bool = false
    var hasOtherKeys: Bool = false

    @inline(__always)
    init(of record: JSONNode) {
      guard record.kind == .object else { return }
      for key in record.children {
        if key.isLonger(than: "unencodable".utf8.count) {
          hasOtherKeys = true
        } else if key.spells("seq") {
          sequenceNumber = key
        } else if key.spells("time") {
          time = key
        } else if key.spells("action") {
          action = key
        } else if key.spells("seed") {
          seed = key
        } else if key.spells("timestamp") {
          timestamp = key
        } else if key.spells("masked"), sequenceNumber != nil, key.value.kind == .array {
          masked = key
        } else if !key.spells("meta") {
          hasTypeTag = hasTypeTag || (key.spells("type") && key.value.kind == .string)
          isHeader = isHeader || key.spells("refold")
          if key.spells("state") { state = key }
          if key.spells("unencodable") || key.spells("stopped") { marker = key }
          hasOtherKeys = true
        }
      }
    }

    /// The key whose value is the whole action.
    var envelope: JSONNode? {
      hasTypeTag || (hasOtherKeys && action?.value.kind == .string) ? nil : action
    }

    var isAboutAnAction: Bool { action != nil || hasTypeTag || sequenceNumber == nil }
  }

  private let format: ActionFormat
  /// For actions that are rebuilt by their fields.
  private let layout: Layout?
  @exclusivity(unchecked) private var session: DecodingSession?
  /// The unread keys already warned of. A log with more has made its point.
  private var unreadKeys: [[UInt8]] = []
  private static let unreadKeyLimit: Int = 50

  init(format: ActionFormat) {
    self.format = format
    self.layout = format.isByLayout ? format.layout : nil
  }

  func decode(_ batch: RecordBatch) {
    let actions = batch.actions ?? ActionStorage(format: format)
    batch.actions = actions
    actions.reserve(batch.records.count)
    guard batch.text.tape.count > 0 else { return }
    let session =
      session ?? DecodingSession(vocabulary: format.vocabulary, root: batch.text.node(at: 0))
    self.session = session
    let progress = DecodingProgress.begin()
    defer { progress.end() }
    for index in 0..<batch.records.count {
      guard batch.records[index].kind == .raw else { continue }
      let root = batch.root(of: batch.records[index])
      session.begin(at: root)
      progress.line = batch.records[index].line
      do {
        try decode(
          root, as: &batch.records[index], at: index, in: batch, into: actions, using: session)
      } catch {
        let (node, fault) = (error as? Fault).map { (root, $0) } ?? session.diagnose(error)
        let problem = batch.problem(fault, at: node, in: batch.records[index])
        batch.mark(&batch.records[index], as: .error, because: problem)
      }
    }
  }

  @inline(__always)
  private func decode(
    _ root: JSONNode, as record: inout Record, at index: Int, in batch: RecordBatch,
    into actions: ActionStorage, using session: DecodingSession
  ) throws {
    let outline = Outline(of: root)
    if outline.isHeader {
      record.kind = .header
      return
    }
    if !outline.isAboutAnAction, outline.state != nil || outline.marker != nil {
      try readMetadata(outline, into: &record)
      guard let marker = outline.marker else {
        record.kind = .checkpoint
        return
      }
      let cause = JSONValue(marker.value).string ?? "no reason given"
      guard marker.spells("stopped") else { throw Fault.unencodable(cause) }
      return batch.mark(&record, as: .warning, because: batch.problem(.stopped(cause), in: record))
    }

    let target = actions[actions.count]
    record.detail = actions.count
    do {
      switch format.method {
      case .decodable(let type):
        try decodeAction(type, outline, into: target, using: session)
        record.kind = .action
      case .layout:
        try buildAction(outline, into: target, using: session)
        record.kind = .action
      case .custom(let decode):
        let action = outline.envelope?.value ?? root
        session.subject = action
        record.kind = try decode(Data(action.compact.utf8), target) ? .action : .skipped
      }
    } catch {
      // With its number, a skipped record leaves no gap.
      root.forgetReads()
      try? readMetadata(outline, into: &record)
      throw error
    }
    if record.kind == .action { actions.count &+= 1 }
    try readMetadata(outline, into: &record)
    if case .custom = format.method { return }
    if layout?.mayNeedContext == true {
      for standIn in session.builder.standIns {
        let fault = Fault.standIn(type: standIn.type, cause: standIn.cause)
        batch.warnings.append((index, batch.problem(fault, at: standIn.node, in: record)))
      }
    }
    root.forEachUnreadKey { key in
      guard isNewlyUnread(key, in: root) else { return }
      if root.children.contains(key) { session.subject = root }
      let problem = batch.problem(.unreadKey(session.pathText(to: key)), at: key, in: record)
      batch.warnings.append((index, problem))
    }
  }

  /// The action's own `init(from:)` wins if it reads the record as it stands, tag and all.
  @inline(__always)
  private func decodeAction(
    _ type: any DecodableAction.Type, _ outline: Outline, into target: Slot,
    using session: DecodingSession
  ) throws {
    func readAsItStands(_ node: JSONNode, tag: @autoclosure () -> JSONNode?) -> Bool {
      session.subject = node
      do {
        try type.decode(from: session.decoder(of: node, lenient: false), into: target)
        if tag()?.isRead != false { return true }
        format.destroy(target, 1)
      } catch {}
      node.forgetReads()
      return false
    }
    func read(_ node: JSONNode) throws {
      if readAsItStands(node, tag: node.typeTag) { return }
      try type.decode(from: session.decoder(of: node, lenient: true), into: target)
    }

    if let envelope = outline.envelope, outline.sequenceNumber == nil,
      readAsItStands(session.root, tag: envelope)
    {
      return
    }
    try readAction(outline, into: target, using: session, read)
  }

  @inline(__always)
  private func buildAction(_ outline: Outline, into target: Slot, using session: DecodingSession)
    throws
  {
    guard let layout else { return }
    try readAction(outline, into: target, using: session) { node in
      session.subject = node
      if layout.mayNeedContext { session.builder.standIns = [] }
      try session.decoder(of: node, lenient: true).buildWhole(layout, in: target)
    }
  }

  /// Reads what is in the envelope, or else the whole record.
  @inline(__always)
  private func readAction(
    _ outline: Outline, into target: Slot, using session: DecodingSession,
    _ read: (JSONNode) throws -> Void
  ) throws {
    let root = session.root
    guard let envelope = outline.envelope else { return try read(root) }
    do {
      try read(envelope.value)
      envelope.isRead = true
    } catch {
      // The action's own format may have a key named "action".
      root.forgetReads()
      if (try? read(root)) != nil {
        if envelope.isRead { return }
        format.destroy(target, 1)
      }
      session.subject = envelope.value
      throw error
    }
  }

  /// Reads the keys that describe the record, unless the action took them for its own.
  @inline(__always)
  private func readMetadata(_ outline: Outline, into record: inout Record) throws(Fault) {
    func whole(_ key: JSONNode?) throws(Fault) -> UInt64? {
      guard let key, !key.isRead else { return nil }
      key.isRead = true
      guard let number = key.value.wholeNumber else { throw .badEnvelope(key: key.string) }
      return number
    }
    record.sequenceNumber = try whole(outline.sequenceNumber).map { Int(min($0, 1 << 62)) }
    record.isEnveloped = outline.envelope != nil
    if record.isEnveloped { record.seed = try whole(outline.seed) }
    if let key = outline.masked, record.isEnveloped {
      key.isRead = true
      record.isMasked = true
    }
    if let key = outline.time, !key.isRead, key.value.kind != .null {
      key.isRead = true
      if key.value.kind == .string {
        record.time = Timestamp(iso8601: key.value.content)
      } else if key.value.kind == .number {
        record.time = NumberText(key.value.bytes).double.flatMap {
          Timestamp(sinceReferenceDate: $0)
        }
      }
      if record.time == nil { throw .badEnvelope(key: "time") }
    } else if let value = outline.timestamp?.value, value.kind == .string {
      // A number here could count from 1970 or 2001, in seconds or milliseconds.
      record.time = Timestamp(iso8601: value.content)
    }
  }

  private func isNewlyUnread(_ key: JSONNode, in root: JSONNode) -> Bool {
    if key.isMetadataKey {
      let action = root.key("action")?.value
      if root.children.contains(key) || action?.children.contains(key) == true { return false }
    }
    guard unreadKeys.count < Self.unreadKeyLimit,
      !unreadKeys.contains(where: { $0.elementsEqual(key.content) })
    else { return false }
    unreadKeys.append(Array(key.content))
    return true
  }
}
