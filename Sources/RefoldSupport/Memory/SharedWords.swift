import RefoldPlatform

/// Numbers in memory that is mapped from a file, so that they outlast a crash of the process that wrote them.
@usableFromInline
package final class SharedWords {
  @usableFromInline let words: UnsafeMutableBufferPointer<Int>

  package init(count: Int, in file: File) throws {
    let size = count * MemoryLayout<Int>.stride
    try file.truncate(to: size)
    let memory = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor, 0)
    guard Int(bitPattern: memory) != -1 else { throw FileError(path: file.path) }
    words = UnsafeMutableBufferPointer(
      start: memory?.assumingMemoryBound(to: Int.self), count: count)
  }

  deinit {
    munmap(words.baseAddress, words.count * MemoryLayout<Int>.stride)
  }

  @inlinable package subscript(index: Int) -> Int {
    get {
      precondition(words.indices.contains(index))
      return words[index]
    }
    set {
      precondition(words.indices.contains(index))
      words[index] = newValue
    }
  }
}

/// The most memory that this process has held at once, in bytes.
package func peakMemory() -> Int {
  var usage = rusage()
  // RUSAGE_SELF, whose type differs between systems.
  getrusage(0, &usage)
  #if canImport(Darwin)
    return usage.ru_maxrss
  #else
    return usage.ru_maxrss << 10
  #endif
}
