/// An expression over a step, checked against a feature's types.
package struct Expression {
  private indirect enum Node {
    case constant(Operand)
    case path(PathReader, isBefore: Bool, text: String)
    case action
    case payload(ActionPath)
    case not(Node, at: Int)
    case binary(Syntax.Operator, Node, Node, at: Int)

    /// Whether its type differs from action to action, so that an unfit one counts as nil.
    var isPayload: Bool { if case .payload = self { true } else { false } }
  }

  package let source: String
  private let root: Node
  private let type: OperandType

  package init(_ source: String, in log: Log) throws(ExpressionError) {
    self.source = source
    (root, type) = try ExpressionError.locating(in: source) { () throws(ExpressionError) in
      try Self.bind(
        Parser.parse(source) { parser throws(ExpressionError) in try parser.expression() }, in: log)
    }
  }

  /// An expression that is true or false.
  package init(condition source: String, in log: Log) throws(ExpressionError) {
    try self.init(source, in: log)
    try ExpressionError.locating(in: source) { [type] () throws(ExpressionError) in
      try Self.require(.bool, of: type, at: 0)
    }
  }

  /// At step 0, `before` is the initial state too, and `action` is nil.
  package func value(at step: Step) throws(ExpressionError) -> Operand {
    try ExpressionError.locating(in: source) { () throws(ExpressionError) in
      try evaluate(root, at: step)
    }
  }

  package func isTrue(at step: Step) throws(ExpressionError) -> Bool {
    try ExpressionError.locating(in: source) { () throws(ExpressionError) in
      try truth(of: root, at: step, offset: 0)
    }
  }

  /// Whether it is true now, and was not of the state before. One that looks at the action or at
  /// `before` is about a single step, so it need only be true.
  package func turnsTrue(at step: Step) throws(ExpressionError) -> Bool {
    guard canBeJudged(at: step), try isTrue(at: step) else { return false }
    guard step.action != nil, let earlier = Self.ofStateBefore(root) else { return true }
    return try !truth(of: earlier, at: step, offset: 0)
  }

  /// Whether it looks at the state alone, and not at the action or at `before`.
  var isAboutState: Bool { Self.ofStateBefore(root) != nil }

  /// False where it looks at a state that the log does not have.
  package func canBeJudged(at step: Step) -> Bool {
    guard let doubt = step.doubt else { return true }
    return doubt == .unknown
      ? !Self.hasPath(root) { _ in true } : doubt == .overlapping || !readsOldState
  }

  /// Whether it has a path that begins with `before`.
  var readsOldState: Bool { Self.hasPath(root) { $0 } }

  private static func hasPath(_ node: Node, where isWanted: (_ isBefore: Bool) -> Bool) -> Bool {
    switch node {
    case .constant, .action, .payload: false
    case .path(_, let isBefore, _): isWanted(isBefore)
    case .not(let inner, _): hasPath(inner, where: isWanted)
    case .binary(_, let left, let right, _):
      hasPath(left, where: isWanted) || hasPath(right, where: isWanted)
    }
  }

  private static func ofStateBefore(_ node: Node) -> Node? {
    switch node {
    case .constant: return node
    case .action, .payload: return nil
    case .path(let path, let isBefore, let text):
      return isBefore ? nil : .path(path, isBefore: true, text: text)
    case .not(let inner, let offset): return ofStateBefore(inner).map { .not($0, at: offset) }
    case .binary(let symbol, let left, let right, let offset):
      guard let left = ofStateBefore(left), let right = ofStateBefore(right) else { return nil }
      return .binary(symbol, left, right, at: offset)
    }
  }

  /// Each path in the expression with its value, which together say why it came out as it did.
  package func terms(at step: Step) throws(ExpressionError) -> [(path: String, value: Operand)] {
    var terms: [(path: String, value: Operand)] = []
    var pending = [root]
    while let node = pending.popLast() {
      switch node {
      case .path(_, _, let text) where !terms.contains { $0.path == text }:
        terms.append((text, try evaluate(node, at: step)))
      case .payload(let path) where !terms.contains { $0.path == path.text }:
        terms.append((path.text, try evaluate(node, at: step)))
      case .not(let inner, _): pending.append(inner)
      case .binary(_, let left, let right, _): pending += [right, left]
      default: break
      }
    }
    return terms
  }

  private static func bind(_ syntax: Syntax, in log: Log) throws(ExpressionError) -> (
    Node, OperandType
  ) {
    switch syntax {
    case .literal(let literal, _):
      return (.constant(Operand(literal)), Operand(literal).type)
    case .path(let path):
      if path.components == [.name("action")] { return (.action, .actionName) }
      if let every = path.components.firstIndex(of: .every) {
        throw ExpressionError(
          "[*] cannot be used in an expression", at: path.offset(ofComponent: every))
      }
      if path.components[0].name == "action", log.stateLayout.indexOfField(named: "action") == nil {
        let payload = try ActionPath(path, in: log)
        return (.payload(payload), payload.type)
      }
      let isBefore = path.components.count > 1 && path.components[0].name == "before"
      let reader = try PathReader(isBefore ? path.droppingFirst() : path, in: log)
      return (.path(reader, isBefore: isBefore, text: path.description), OperandType(reader.layout))
    case .not(let inner, let offset):
      let (node, type) = try bind(inner, in: log)
      try require(.bool, of: type, at: offset)
      return (.not(node, at: offset), .bool)
    case .binary(let symbol, let left, let right, let offset):
      let (first, firstType) = try bind(left, in: log)
      let (second, secondType) = try bind(right, in: log)
      let pairs = firstType.alternatives.flatMap { a in secondType.alternatives.map { (a, $0) } }
      let fitting =
        pairs.first { (try? resultType(of: symbol, $0, $1, in: log, at: offset)) != nil }
        ?? pairs[0]
      let type = try resultType(of: symbol, fitting.0, fitting.1, in: log, at: offset)
      return (.binary(symbol, first, second, at: offset), type)
    }
  }

  private static func resultType(
    of symbol: Syntax.Operator, _ left: OperandType, _ right: OperandType, in log: Log,
    at offset: Int
  ) throws(ExpressionError) -> OperandType {
    switch symbol {
    case .and, .or, .plus, .minus:
      let type: OperandType = symbol == .and || symbol == .or ? .bool : .number
      for operand in [left, right] { try require(type, of: operand, at: offset) }
      return type
    case .less, .atMost, .greater, .atLeast:
      for operand in [left, right] where !operand.isOrdered {
        throw ExpressionError("\(operand) has no order", at: offset)
      }
    case .contains:
      guard let member = left.member else {
        throw ExpressionError("contains needs a text or a collection, not \(left)", at: offset)
      }
      return try resultType(of: .equal, member, right, in: log, at: offset)
    case .equal, .notEqual:
      break
    }
    if let objection = left.objection(toEqualing: right, in: log) {
      throw ExpressionError(objection, at: offset)
    }
    return .bool
  }

  private static func require(
    _ wanted: OperandType, of type: OperandType, at offset: Int
  )
    throws(ExpressionError)
  {
    if type.alternatives.contains(where: { $0 == wanted || $0 == .unknown }) { return }
    throw ExpressionError("expected \(wanted), not \(type)", at: offset)
  }

  private func evaluate(_ node: Node, at step: Step) throws(ExpressionError) -> Operand {
    switch node {
    case .constant(let operand):
      return operand
    case .action:
      return step.action.map { .actionName($0.name.string) } ?? .null
    case .payload(let path):
      return Operand(path.value(in: step.action, using: step.diff.arena), in: step.diff.arena)
    case .path(let path, let isBefore, _):
      let snapshot = isBefore ? step.diff.before : step.diff.after
      return Operand(try path.value(in: snapshot, using: step.diff.arena), in: step.diff.arena)
    case .not(let inner, let offset):
      return .bool(try !truth(of: inner, at: step, offset: offset))
    case .binary(let symbol, let left, let right, let offset):
      guard symbol == .and || symbol == .or else {
        let (first, second) = (try evaluate(left, at: step), try evaluate(right, at: step))
        guard let result = apply(symbol, first, second, in: step.diff.arena) else {
          if left.isPayload || right.isPayload {
            return symbol == .plus || symbol == .minus ? .null : .bool(symbol == .notEqual)
          }
          let cause =
            first.type.objection(toEqualing: second.type)
            ?? "cannot apply \(symbol.rawValue) to \(first.type) and \(second.type)"
          throw ExpressionError("at step \(step.number), " + cause, at: offset)
        }
        return result
      }
      let first = try truth(of: left, at: step, offset: offset)
      return .bool(
        first == (symbol == .or) ? first : try truth(of: right, at: step, offset: offset))
    }
  }

  /// nil counts as false.
  private func truth(of node: Node, at step: Step, offset: Int) throws(ExpressionError) -> Bool {
    switch try evaluate(node, at: step) {
    case .bool(let truth): return truth
    case .null: return false
    case _ where node.isPayload: return false
    case let other: throw ExpressionError("expected a Bool, not \(other.type)", at: offset)
    }
  }

  private func apply(_ symbol: Syntax.Operator, _ a: Operand, _ b: Operand, in arena: Arena)
    -> Operand?
  {
    switch (symbol, a, b) {
    case (.equal, _, _), (.notEqual, _, _):
      return a.isEqual(to: b, in: arena).map { .bool($0 == (symbol == .equal)) }
    case (.contains, _, _):
      return a.contains(b, in: arena).map(Operand.bool)
    case (.plus, .null, _), (.plus, _, .null), (.minus, .null, _), (.minus, _, .null):
      return .null
    case (.plus, .decimal(let x), .decimal(let y)): return .decimal(x + y)
    case (.minus, .decimal(let x), .decimal(let y)): return .decimal(x - y)
    case (.plus, _, _), (.minus, _, _):
      guard let x = a.real, let y = b.real else { return nil }
      return .real(symbol == .plus ? x + y : x - y)
    default:
      guard let order = a.order(relativeTo: b) else { return nil }
      let direction: Operand.Order = symbol == .less || symbol == .atMost ? .ascending : .descending
      return .bool(
        order == direction || (order == .same && (symbol == .atMost || symbol == .atLeast)))
    }
  }
}
