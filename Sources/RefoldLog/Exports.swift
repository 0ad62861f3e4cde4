@_exported import RefoldReflection
