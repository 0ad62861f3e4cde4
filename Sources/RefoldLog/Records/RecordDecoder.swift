/// Classifies the records of a batch and decodes their actions. Each thread has its own.
final class RecordDecoder {
  private let format: ActionFormat
  /// For actions that are rebuilt by their fields.
  private let layout: Layout?
  @exclusivity(unchecked) private var session: DecodingSession?
  private let mayHaveStandIns: Bool
  private let mayHaveChanges: Bool
  private let buildsActions: Bool
  /// `nil` where none of the app's code runs.
  private let willDecode: ((Int?) -> Void)?
  private let customDecode: ((Data, Slot) throws -> Bool)?
  /// `nil` until an action's name has been unknown.
  @exclusivity(unchecked) private var respeller: Respeller?
  /// The keys already warned of. A log with more has made its point.
  @exclusivity(unchecked) private var warnedKeys: [[UInt8]] = []
  private static let mostWarnedKeys: Int = 50

  init(format: ActionFormat) {
    self.format = format
    self.mayHaveChanges = format.mayHaveChanges
    self.buildsActions = !format.isUnread
    self.willDecode = format.allowsThreads ? nil : format.willDecode
    self.customDecode = if case .custom(let decode) = format.method { decode } else { nil }
    self.layout = format.isByLayout ? format.layout : nil
    self.mayHaveStandIns = layout?.mayNeedContext == true
  }

  func decode(_ batch: RecordBatch) {
    let actions = batch.actions ?? ActionStorage(format: format)
    batch.actions = actions
    actions.removeAll()
    actions.reserve(batch.records.count)
    guard batch.text.tokens.count > 0 else { return }
    let session =
      session ?? DecodingSession(vocabulary: format.vocabulary, root: batch.text.node(at: 0))
    self.session = session
    if !format.isRecorded { batch.rejectHiddenValues() }
    session.whileDecoding { decode(recordsOf: batch, into: actions, using: session) }
    willDecode?(nil)
  }

  private func decode(
    recordsOf batch: RecordBatch, into actions: ActionStorage, using session: DecodingSession
  ) {
    for index in 0..<batch.records.count {
      guard batch.records[index].kind == .raw else { continue }
      let root = batch.root(of: batch.records[index])
      session.begin(at: root)
      willDecode?(batch.records[index].line)
      do {
        try decode(
          root, as: &batch.records[index], at: index, in: batch, into: actions, using: session)
      } catch {
        explain(error, ofRecordAt: index, in: batch, using: session)
      }
    }
  }

  private func explain(
    _ error: any Error, ofRecordAt index: Int, in batch: RecordBatch, using session: DecodingSession
  ) {
    let root = batch.root(of: batch.records[index])
    let own = error as? Fault ?? (error as? FormatFault).map(Fault.format)
    if own == nil, root.storeStartUpName != nil {
      batch.records[index].kind = .startUp
      return
    }
    let whole = own ?? root.foreignFormatFault
    let (node, fault) = whole.map { (root, $0) } ?? session.diagnose(error)
    let isInPlace = whole != nil || session.root == root
    let problem = batch.problem(fault, at: isInPlace ? node : root, in: batch.records[index])
    batch.mark(&batch.records[index], as: .error, because: problem)
  }

  @inline(__always)
  private func decode(
    _ root: JSONNode, as record: inout Record, at index: Int, in batch: RecordBatch,
    into actions: ActionStorage, using session: DecodingSession
  ) throws {
    let outline = RecordOutline(of: root, mayHaveChanges: mayHaveChanges)
    record.isEnveloped = outline.actionKey != nil
    record.hidesParts = outline.isMasked || outline.isIncomplete
    (record.describesTypes, record.isReducing, record.overlaps) = (
      outline.describesTypes, outline.isReducing, outline.overlaps
    )
    guard buildsActions, case .action = outline.kind else {
      return try classify(&record, by: outline, in: batch)
    }

    if outline.isIncomplete, let obstacle = root.obstacles.first {
      try outline.read(into: &record.envelope)
      throw Fault.incompleteAction(obstacle)
    }
    let target = actions[actions.count]
    record.detail = actions.count
    do {
      if let decode = customDecode {
        let action = outline.actionKey?.value ?? root
        session.subject = action
        record.kind = try decode(Data(action.compact.utf8), target) ? .action : .skipped
      } else {
        try readOrRespell(outline, into: target, using: session)
        if let (node, fault) = session.ambiguousDate {
          format.destroy(target, 1)
          throw session.decoder(of: node, lenient: true).corrupted(fault)
        }
        record.kind = .action
      }
    } catch {
      // With its number, a skipped record leaves no gap.
      root.forgetReads()
      try? outline.read(into: &record.envelope)
      throw error
    }
    if record.kind == .action { actions.count &+= 1 }
    try outline.read(into: &record.envelope)
    if customDecode != nil { return }
    func warn(_ fault: Fault, at node: JSONNode) {
      // A respelled action has no place in the file.
      let problem = batch.problem(fault, at: session.root == root ? node : root, in: record)
      batch.warnings.append((index, problem))
    }
    if mayHaveStandIns {
      for standIn in session.builder.standIns {
        warn(.standIn(type: standIn.type, cause: standIn.cause), at: standIn.node)
      }
    }
    if let key = session.flatKeys.doubted, isNewlyWarnedOf(key, in: session.root) {
      warn(.keyTakenAsValue(key.string), at: key)
    }
    session.root.forEachUnreadKey { key in
      guard isNewlyWarnedOf(key, in: session.root) else { return }
      if session.root.children.contains(key) { session.subject = session.root }
      warn(.unreadKey(session.pathText(to: key)), at: key)
    }
  }

  /// For any record from which no action is to be built.
  private func classify(_ record: inout Record, by outline: RecordOutline, in batch: RecordBatch)
    throws
  {
    try outline.read(into: &record.envelope)
    switch outline.kind {
    case .header: record.kind = .header
    case .checkpoint: record.kind = .checkpoint
    case .ending: record.kind = .ending
    case .noAction: record.kind = .noAction
    case .unencodable(let cause) where buildsActions: throw Fault.unencodable(cause)
    case .action, .unencodable: record.kind = .action
    case .changesStop(let cause):
      batch.mark(&record, as: .warning, because: batch.problem(.changesStop(cause), in: record))
    case .stopped(let cause):
      batch.mark(&record, as: .warning, because: batch.problem(.stopped(cause), in: record))
    }
  }

  /// Where the action is respelled, the session moves on to the new text.
  @inline(__always)
  private func readOrRespell(
    _ outline: RecordOutline, into target: Slot, using session: DecodingSession
  ) throws {
    let action = outline.actionKey?.value ?? session.root
    if let respelled = try respeller?.knownRespelling(of: action) {
      return try read(respelled: respelled, into: target, using: session)
    }
    do {
      try read(outline, into: target, using: session)
    } catch {
      try respell(action, after: error, into: target, using: session)
    }
  }

  /// Throws `error` again, unless it is of an unknown name that has another spelling.
  private func respell(
    _ action: JSONNode, after error: any Error, into target: Slot, using session: DecodingSession
  ) throws {
    guard (error as? DecodingError)?.isUnknownCase == true else { throw error }
    respeller = respeller ?? Respeller(for: format)
    guard let respelled = try respeller?.respelling(of: action) else { throw error }
    session.root.forgetReads()
    try read(respelled: respelled, into: target, using: session)
  }

  private func read(respelled action: JSONNode, into target: Slot, using session: DecodingSession)
    throws
  {
    session.begin(at: action)
    try read(RecordOutline(of: action), into: target, using: session)
  }

  @inline(__always)
  private func read(_ outline: RecordOutline, into target: Slot, using session: DecodingSession)
    throws
  {
    guard case .decodable(let type) = format.method else {
      return try buildAction(outline, into: target, using: session)
    }
    try decodeAction(type, outline, into: target, using: session)
  }

  /// The action's own `init(from:)` wins if it reads the record as it stands, tag and all.
  private func decodeAction<Action: Decodable>(
    _ type: Action.Type, _ outline: RecordOutline, into target: Slot,
    using session: DecodingSession
  ) throws {
    func readAsItStands(_ node: JSONNode, tag: @autoclosure () -> JSONNode?) -> Bool {
      session.subject = node
      if let action = try? session.decoder(of: node, lenient: false).decode(type),
        tag()?.isRead != false
      {
        target.initialize(to: action)
        return true
      }
      node.forgetReads()
      return false
    }
    func read(_ node: JSONNode) throws {
      if readAsItStands(node, tag: node.typeTag) { return }
      target.initialize(to: try session.decoder(of: node, lenient: true).decodeReshaped(type))
    }

    if let actionKey = outline.actionKey, !outline.isNumbered,
      readAsItStands(session.root, tag: actionKey)
    {
      return
    }
    try readAction(outline, into: target, using: session, read)
  }

  @inline(__always)
  private func buildAction(
    _ outline: RecordOutline, into target: Slot, using session: DecodingSession
  )
    throws
  {
    guard let layout else { return }
    try readAction(outline, into: target, using: session) { node in
      session.subject = node
      if mayHaveStandIns { session.builder.standIns = [] }
      try session.decoder(of: node, lenient: true).buildWhole(layout, in: target)
    }
  }

  /// Reads what is in the envelope, or else the whole record.
  @inline(__always)
  private func readAction(
    _ outline: RecordOutline, into target: Slot, using session: DecodingSession,
    _ read: (JSONNode) throws -> Void
  ) throws {
    let root = session.root
    guard let actionKey = outline.actionKey else { return try read(root) }
    do {
      try read(actionKey.value)
      actionKey.isRead = true
    } catch {
      // The action's own format may have a key named "action".
      root.forgetReads()
      if (try? read(root)) != nil {
        if actionKey.isRead { return }
        format.destroy(target, 1)
      }
      session.subject = actionKey.value
      throw error
    }
  }

  private func isNewlyWarnedOf(_ key: JSONNode, in root: JSONNode) -> Bool {
    if key.isMetadataKey {
      let action = root[.action]
      if root.children.contains(key) || action?.children.contains(key) == true { return false }
    }
    guard warnedKeys.count < Self.mostWarnedKeys,
      !warnedKeys.contains(where: { $0.elementsEqual(key.content) })
    else { return false }
    warnedKeys.append(Array(key.content))
    return true
  }
}
