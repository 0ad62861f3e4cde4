extension String {
  /// A folder's path, ready for a name to be added.
  package var withTrailingSlash: String { hasSuffix("/") ? self : self + "/" }
}
