import RefoldLog
import Transfer

/// What one would write first: `JSONDecoder` for each line, and a `Mirror` walk that compares
/// descriptions.
func replayWithMirror(_ path: String) throws {
  func diff(_ old: Any, _ new: Any, at path: String, into output: inout String) {
    let (before, after) = (String(describing: old), String(describing: new))
    guard before != after else { return }
    let (oldParts, newParts) = (Mirror(reflecting: old).children, Mirror(reflecting: new).children)
    guard !oldParts.isEmpty, oldParts.count == newParts.count, !(old is Decimal) else {
      output += "  \(path): \(before) → \(after)\n"
      return
    }
    for (index, (first, second)) in zip(oldParts, newParts).enumerated() {
      diff(first.value, second.value, at: path + "." + (first.label ?? "\(index)"), into: &output)
    }
  }

  let nothing = try File("/dev/null", for: .appending)
  let decoder = JSONDecoder()
  var state = TransferState()
  for line in try Input(File(path)).open().readAll().split(separator: 0x0A).dropFirst() {
    let action = try decoder.decode(CodableTransferAction.self, from: Data(line)).plain
    let old = state
    reduceTransfer(&state, action)
    var output = "\(action)\n"
    diff(old, state, at: "", into: &output)
    try nothing.write(output)
  }
}
