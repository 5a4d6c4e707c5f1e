/**
 * A solver gave up on valid input, in place of returning an answer that it could not vouch for.
 * In a spec it fails the part that ran the solver. It is a `RangeError`, since the cause is
 * nearly always a problem too badly scaled for doubles.
 */
export class SolverError extends RangeError {
  /** The class name, which survives the trip from a worker. */
  override name = "SolverError";
}
