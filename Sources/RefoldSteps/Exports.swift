@_exported import RefoldLog
