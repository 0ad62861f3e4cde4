@_exported import RefoldSupport
