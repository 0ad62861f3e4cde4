@_exported import RefoldFormat
