/// Reads a native dictionary's buckets where they are. Copying its entries out would retain everything in each.
///
/// The storage's layout is part of Swift's ABI, since inlined code uses it. It is found by its fields' names all the same,
/// and is used only if a sample reads rightly.
struct HashTable {
  private let scaleOffset: Int
  private let keysOffset: Int
  private let valuesOffset: Int
  /// The bitmap of occupied buckets follows the fields.
  private let bitmapOffset: Int

  static let native: HashTable? = {
    let sample = Dictionary(uniqueKeysWithValues: (0..<200).map { (Int16($0), $0 * 7) })
    return withExtendedLifetime((sample, Arena())) { _, arena in
      guard RuntimeCheck.agreesWithMirror, let storage = storage(of: sample),
        let table = HashTable(like: storage),
        let (keys, values) = table.contents(of: sample, in: arena)
      else { return nil }
      let isRight =
        sample.keys.elementsEqual(
          UnsafeBufferPointer(
            start: keys.start?.assumingMemoryBound(to: Int16.self), count: keys.count))
        && sample.values.elementsEqual(
          UnsafeBufferPointer(
            start: values.start?.assumingMemoryBound(to: Int.self), count: values.count))
      return isRight ? table : nil
    }
  }()

  private init?(like storage: UnsafeRawPointer) {
    let fields =
      TypeMetadata(type(of: Unmanaged<AnyObject>.fromOpaque(storage).takeUnretainedValue()))
      .storedProperties ?? []
    func offset(of name: String) -> Int? { fields.first { $0.name == name }?.offset }
    guard let scale = offset(of: "_scale"), let keys = offset(of: "_rawKeys"),
      let values = offset(of: "_rawValues"),
      fields.last?.name == "_rawValues"
    else { return nil }
    (scaleOffset, keysOffset, valuesOffset, bitmapOffset) = (
      scale, keys, values, values + MemoryLayout<Int>.size
    )
  }

  /// The bits of its entries, side by side. They are valid while `arena` is, which keeps the dictionary.
  ///
  /// - Returns: `nil` for one that is bridged from Objective-C.
  func contents<Key, Value>(of dictionary: [Key: Value], in arena: Arena) -> (
    keys: Storage, elements: Storage
  )? {
    guard !dictionary.isEmpty, let storage = Self.storage(of: dictionary) else { return nil }
    let (keys, values) = (
      arena.allocate(Key.self, count: dictionary.count),
      arena.allocate(Value.self, count: dictionary.count)
    )
    arena.keep(Unmanaged<AnyObject>.fromOpaque(storage).takeUnretainedValue())
    let copied = copy(
      from: storage, count: dictionary.count,
      keys: (UnsafeMutableRawPointer(keys), MemoryLayout<Key>.stride),
      values: (UnsafeMutableRawPointer(values), MemoryLayout<Value>.stride))
    guard copied == dictionary.count else { return nil }
    Self.clearPadding(after: keys, count: copied)
    Self.clearPadding(after: values, count: copied)
    return (Storage(UnsafeRawPointer(keys), copied), Storage(UnsafeRawPointer(values), copied))
  }

  /// A copy of a dictionary has anything between its entries, which would hide that they are the same.
  private static func clearPadding<Entry>(after entries: UnsafeMutablePointer<Entry>, count: Int) {
    let (size, stride) = (MemoryLayout<Entry>.size, MemoryLayout<Entry>.stride)
    let bytes = UnsafeMutableRawPointer(entries).assumingMemoryBound(to: UInt8.self)
    for offset in size..<stride {
      for index in 0..<count { bytes[index &* stride &+ offset] = 0 }
    }
  }

  private typealias Target = (start: UnsafeMutableRawPointer, stride: Int)

  /// Copies each run of occupied buckets. Returns how many entries it has found.
  private func copy(from storage: UnsafeRawPointer, count: Int, keys: Target, values: Target) -> Int
  {
    let bucketCount = 1 << Int(storage.load(fromByteOffset: scaleOffset, as: Int8.self))
    let sources = (
      storage.load(fromByteOffset: keysOffset, as: UnsafeRawPointer.self),
      storage.load(fromByteOffset: valuesOffset, as: UnsafeRawPointer.self)
    )
    var copied = 0
    for first in stride(from: 0, to: bucketCount, by: UInt.bitWidth) {
      var word = storage.load(fromByteOffset: bitmapOffset + first / 8, as: UInt.self)
      // A small table has the rest of its one word set.
      if bucketCount < UInt.bitWidth { word &= (1 << bucketCount) - 1 }
      while word != 0 {
        let start = word.trailingZeroBitCount
        let length = (~(word >> start)).trailingZeroBitCount
        guard copied + length <= count else { return copied + length }
        (keys.start + copied * keys.stride).copyMemory(
          from: sources.0 + (first + start) * keys.stride, byteCount: length * keys.stride)
        (values.start + copied * values.stride).copyMemory(
          from: sources.1 + (first + start) * values.stride, byteCount: length * values.stride)
        copied += length
        word &= UInt.max << (start + length)
      }
    }
    return copied
  }

  /// A bridged dictionary has flags in the spare bits of its one word.
  private static func storage<Key, Value>(of dictionary: [Key: Value]) -> UnsafeRawPointer? {
    guard MemoryLayout<[Key: Value]>.size == MemoryLayout<UInt64>.size else { return nil }
    let word = unsafeBitCast(dictionary, to: UInt64.self)
    return word >> 56 == 0 && word & 7 == 0 ? UnsafeRawPointer(bitPattern: UInt(word)) : nil
  }
}
