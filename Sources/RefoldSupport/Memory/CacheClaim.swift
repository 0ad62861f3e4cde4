import RefoldPlatform

/// Zeroes empty memory that is about to be filled, and that another core may have read.
///
/// That core must give up each cache line of it first. Asking for them all at one go is quicker than
/// waiting for each in turn, where the cores share no cache.
package func claimForThisCore(_ start: UnsafeMutableRawPointer, byteCount: Int) {
  memset(start, 0, byteCount)
}
