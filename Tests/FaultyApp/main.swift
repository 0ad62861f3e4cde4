// A program with the faults that can only be tested from outside its process.
import Foundation
import RefoldCLI
import RefoldRecorder

// `record FOLDER [BYTES]` records until it is killed or the disk is full, and prints each number
// once its call has returned.
if CommandLine.arguments.dropFirst().first == "record" {
  if let limit = CommandLine.arguments.dropFirst(3).first.flatMap({ rlim_t($0) }) {
    limitFileSize(to: limit)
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

// `outage FOLDER` does the same with the state and small files, and no room for actions 40 to 59.
// It prints none that is lost.
if CommandLine.arguments.dropFirst().first == "outage" {
  let recorder = Recorder<Gadget, GadgetAction>(
    feature: "gadget", directory: URL(fileURLWithPath: CommandLine.arguments[2]),
    options: .init(sizeCap: 2000, onFailure: { _ in }))
  var state = Gadget()
  var lastFile: URL?
  for number in 1...1_000_000 {
    if number == 40 || number == 60 { limitFileSize(to: number == 40 ? 50 : 1 << 30) }
    recorder.record(.add(number), state: state)
    state.items.append(number)
    if number == 40 { lastFile = recorder.fileURLs.last }
    guard recorder.fileURLs.last != lastFile else {
      // The recorder waits before it tries again.
      if number >= 60 { usleep(20_000) }
      continue
    }

    FileHandle.standardOutput.write(Data("\(number)\n".utf8))
  }
  exit(0)
}

/// Makes longer writes fail, as a full disk would.
func limitFileSize(to limit: rlim_t) {
  signal(SIGXFSZ, SIG_IGN)
  var limits = rlimit(rlim_cur: limit, rlim_max: 1 << 30)
  setrlimit(1, &limits)  // RLIMIT_FSIZE, whose type differs between systems
}

// `library LOG` replays as a test would.
if CommandLine.arguments.dropFirst().first == "library" {
  _ = try gadget.replay(URL(fileURLWithPath: CommandLine.arguments[2]))
  exit(0)
}

Refold.main(gadget, guarded, watched, alarm, tickets, once, hoard, leftover, spinner, looked)
