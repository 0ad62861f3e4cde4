// A reducer's signature names `ActionContext`, and the engine's values are made of the differ's.
@_exported import RefoldDiff
@_exported import RefoldLog
