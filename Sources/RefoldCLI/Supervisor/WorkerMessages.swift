/// The files that a worker is started with, by their descriptors. The inputs follow them.
enum WorkerFile: Int32, CaseIterable {
  case standardInput, standardOutput
  /// Leads to the supervisor, which looks in it for the runtime's last words.
  case standardError
  case channel, breadcrumb, results, diagnostics
}

/// What comes before each job on the channel.
struct WorkerRequest: Codable {
  struct OpenInput: Codable {
    let name: String
    let stored: Int32
    let pipe: Int32?
    let origin: Int
    let parts: [Input.Part]
  }

  /// Set, to the supervisor's process id, in a worker's environment.
  static let variable: String = "REFOLD_SUPERVISOR"

  /// The job's type, mangled.
  let jobType: String
  var options: JobOptions
  let settings: Console.Settings
  var inputs: [SharedInput: OpenInput] = [:]
  /// The runner's own limit. A job's lower one is for the app's steps, and the first record to name a type may take a while.
  var decodingTimeLimit: Double?
}

/// A job's answer.
enum WorkerReply<Output: Codable>: Codable {
  case output(Output)
  case logProblem(LogProblem)
  case fileError(FileError)
  case expressionError(ExpressionError)
  case usageError(UsageError)
  case otherError(RefoldError)

  init(catching job: () throws -> Output) {
    do {
      self = .output(try job())
    } catch let error as LogProblem {
      self = .logProblem(error)
    } catch let error as FileError {
      self = .fileError(error)
    } catch let error as ExpressionError {
      self = .expressionError(error)
    } catch let error as UsageError {
      self = .usageError(error)
    } catch {
      self = .otherError(error as? RefoldError ?? RefoldError(.other("\(error)")))
    }
  }

  func get() throws -> Output {
    switch self {
    case .output(let output): return output
    case .logProblem(let error): throw error
    case .fileError(let error): throw error
    case .expressionError(let error): throw error
    case .usageError(let error): throw error
    case .otherError(let error): throw error
    }
  }
}
