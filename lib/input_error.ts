/**
 * A fault in what the user supplied (a file, a parameter, a flag) and not in the code.
 * The command line prints its message with no stack trace and exits with 2.
 */
export class InputError extends Error {
  /** The class name, which survives the trip from a worker. */
  override name = "InputError";
}
