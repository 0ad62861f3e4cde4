/// The decoded actions of a batch, side by side.
final class ActionStorage {
  private let format: ActionFormat
  @exclusivity(unchecked) private var memory: UnsafeMutableRawPointer
  private var capacity: Int = 0
  private var destroyedCount: Int = 0
  @exclusivity(unchecked) var count: Int = 0

  init(format: ActionFormat) {
    self.format = format
    self.memory = .allocate(byteCount: 0, alignment: format.alignment)
  }

  deinit {
    removeAll()
    memory.deallocate()
  }

  subscript(index: Int) -> Slot { Slot(memory + index &* format.stride, holding: format.type) }

  var isEmpty: Bool { count == 0 }

  func destroy(through index: Int) {
    format.destroy(self[destroyedCount], index + 1 - destroyedCount)
    destroyedCount = index + 1
  }

  func removeAll() {
    destroy(through: count - 1)
    count = 0
    destroyedCount = 0
  }

  /// - Precondition: It is empty.
  func reserve(_ needed: Int) {
    guard needed > capacity else {
      return claimForThisCore(memory, byteCount: needed * format.stride)
    }
    memory.deallocate()
    capacity = needed + needed / 4
    memory = .allocate(byteCount: capacity * format.stride, alignment: format.alignment)
  }
}
