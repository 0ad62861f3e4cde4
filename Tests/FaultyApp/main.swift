// A program with the faults that can only be tested from outside its process.
import Foundation
import RefoldCLI
import RefoldRecorder

// `record FOLDER [BYTES]` records until it is killed or the disk is full, and prints each number
// once its call has returned.
if CommandLine.arguments.dropFirst().first == "record" {
  if let limit = CommandLine.arguments.dropFirst(3).first.flatMap({ rlim_t($0) }) {
    signal(SIGXFSZ, SIG_IGN)
    var limits = rlimit(rlim_cur: limit, rlim_max: limit)
    setrlimit(1, &limits)  // RLIMIT_FSIZE, whose type differs between systems
  }
  let recorder = Recorder<Gadget, GadgetAction>(
    feature: "gadget", directory: URL(fileURLWithPath: CommandLine.arguments[2]),
    options: .init(onFailure: { if case .cannotWrite = $0 { exit(3) } }))
  for number in 1...1_000_000 {
    recorder.record(.add(number))
    FileHandle.standardOutput.write(Data("\(number)\n".utf8))
  }
  exit(0)
}

// `library LOG` replays as a test would.
if CommandLine.arguments.dropFirst().first == "library" {
  _ = try gadget.replay(URL(fileURLWithPath: CommandLine.arguments[2]))
  exit(0)
}

Refold.main(gadget, guarded, watched, alarm, tickets, once)
