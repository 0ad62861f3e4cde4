/// Takes the main actor's isolation off a closure's type, leaving it otherwise as it is.
///
/// The engine calls a feature's closures only on the thread that entered it, and every entry point
/// is on the main actor. Having the runtime check that at each call costs a third of a replay.
func withoutIsolation<Isolated, Plain>(_ closure: Isolated, as _: Plain.Type = Plain.self) -> Plain
{
  unsafeBitCast(closure, to: Plain.self)
}
