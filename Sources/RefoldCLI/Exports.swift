// One import gives a user `Feature` too.
@_exported import RefoldEngine
