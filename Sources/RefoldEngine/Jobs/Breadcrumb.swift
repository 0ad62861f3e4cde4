import RefoldPlatform

/// Where a pass has got to, kept in memory that outlasts a crash.
///
/// A worker's breadcrumb is mapped from a file, so its supervisor can read it after any kind of death.
package final class Breadcrumb: @unchecked Sendable {
  package struct Contents {
    /// Counts every step of every pass, so that a watchdog can tell one slow step from many.
    package var stepSerial: Int = 0
    var step: Int = 0
    var line: Int = 0
    var activity: Halt.Activity = .engine
    /// The record that the app's own code is decoding, which is ahead of the step.
    var decodedLine: Int?
    /// How many entries of the job's results are out.
    package var deliveredEntryCount: Int = 0
    package var ending: Ending = Ending()
    /// Whether the worker got as far as waiting for a job.
    package var hasStarted: Bool = false
    var nameLength: Int = 0

    package init() {}
  }

  /// What a dying process had time to note.
  package struct Ending {
    /// 0 if it was not a signal that it caught.
    package var signal: Int32 = 0
    package var isHang: Bool = false
    package var site: Int = 0
    /// Whether the trap was raised inside the Swift runtime, which prints a message first.
    package var isInRuntime: Bool = false
    var thread: ThreadOwner = .pass
  }

  enum ThreadOwner: Sendable {
    case pass, refold, app
  }

  private static let size: Int = 4096

  /// Lets a job note more as its worker dies, on whichever thread. It must not allocate.
  @exclusivity(unchecked) package var willEnd: (() -> Void)?
  private let memory: UnsafeMutableRawPointer

  /// A breadcrumb that only this process sees.
  package init() {
    memory = mmap(nil, Self.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
    contents = Contents()
  }

  /// A breadcrumb that every process with this file sees.
  package init(in file: File) throws {
    try file.truncate(to: Self.size)
    memory = mmap(nil, Self.size, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor, 0)
    guard Int(bitPattern: memory) != -1 else { throw FileError(path: file.path) }
  }

  deinit {
    munmap(memory, Self.size)
  }

  var address: UnsafeMutablePointer<Contents> { memory.assumingMemoryBound(to: Contents.self) }

  package var contents: Contents {
    get { address.pointee }
    _modify { yield &address.pointee }
  }

  package var isInUsersCode: Bool { contents.activity != .engine || isDecoding }

  /// Notes that Refold's own work calls the app's code, or has done so, which starts the time limit anew.
  package func noteReflection(isBeginning: Bool) {
    let (old, new): (Halt.Activity, Halt.Activity) =
      isBeginning ? (.engine, .reflecting) : (.reflecting, .engine)
    guard contents.activity == old else { return }
    contents.activity = new
    contents.stepSerial &+= 1
  }

  func noteDecoding(line: Int?) {
    contents.decodedLine = line
    contents.stepSerial &+= 1
  }

  /// Whether it is making an action, or was when it stopped, and not folding one.
  package var isDecoding: Bool {
    contents.decodedLine != nil || contents.activity == .decoding
  }

  /// The file that is being read. A very long name keeps its end.
  var fileName: String {
    get { String(decoding: nameRoom.prefix(contents.nameLength), as: UTF8.self) }
    set {
      let name = newValue.utf8.suffix(nameRoom.count)
      nameRoom.copyBytes(from: name)
      contents.nameLength = name.count
    }
  }

  /// The halt at the place where the process stopped.
  package func halt(_ kind: Halt.Kind) -> Halt {
    let ending = contents.ending
    // The app's own threads are laid to the action that was the latest.
    let isAppThread = ending.thread == .app && !isDecoding && contents.step > 0
    let activity: Halt.Activity =
      contents.decodedLine != nil
      ? .decoding
      : isAppThread
        ? .reducer : ending.thread == .refold ? .engine : contents.activity
    var halt = Halt(
      kind, in: activity, fileName: fileName, step: contents.step,
      line: contents.decodedLine ?? contents.line)
    halt.isOnOtherThread = isAppThread
    halt.site = ending.site
    return halt
  }

  private var nameRoom: UnsafeMutableRawBufferPointer {
    UnsafeMutableRawBufferPointer(start: memory + Self.size / 2, count: Self.size / 2)
  }
}
