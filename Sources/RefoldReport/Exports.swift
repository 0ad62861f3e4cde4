@_exported import RefoldEngine
