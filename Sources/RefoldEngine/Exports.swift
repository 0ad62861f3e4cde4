// A reducer's signature names `ActionContext`, and errors are `LogProblem`s.
@_exported import RefoldLog
