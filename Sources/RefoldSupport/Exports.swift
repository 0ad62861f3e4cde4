// The public API names `Data`, `Date` and `URL`. On Linux the whole of Foundation loads ICU, which
// doubles the time to start.
#if canImport(Darwin)
  @_exported import Foundation
#else
  @_exported import FoundationEssentials
#endif
