@_exported import RefoldReport
