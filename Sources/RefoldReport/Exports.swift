@_exported import RefoldSteps
