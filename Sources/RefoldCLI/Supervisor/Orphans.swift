import RefoldPlatform

/// Ends the workers along with a command that is terminated.
///
/// A worker's watchdog would notice by itself, as it must after `SIGKILL`, but only a moment later.
enum Orphans {
  /// A fixed table, since a signal handler reads it. Workers beyond it are left to their watchdogs.
  private static let children: Immortal<SIMD64<Int32>> = Immortal(.zero)
  private static let editing: Monitor = Monitor()

  static func prevent() {
    _ = children
    for number in [SIGINT, SIGTERM, SIGHUP] {
      let earlier = signal(number) { number in
        let children = Orphans.children.value
        for index in children.indices where children[index] != 0 {
          kill(children[index], SIGKILL)
          waitpid(children[index], nil, 0)
        }
        signal(number, SIG_DFL)
        raise(number)
      }
      // A signal that was ignored, as under `nohup`, stays so.
      if let earlier { signal(number, earlier) }
    }
  }

  /// Puts a child that has started in place of 0, or 0 in place of one that has ended.
  static func replace(_ old: pid_t, with new: pid_t) {
    editing.locked {
      guard let index = children.value.indices.first(where: { children.value[$0] == old }) else {
        return
      }
      children.value[index] = new
    }
  }
}
