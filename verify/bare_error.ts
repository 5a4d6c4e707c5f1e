/** An error with no stack of its own: the harness's frames would only bury the message. */
export function bareError(message: string, cause?: unknown): Error {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const error = new Error(message, cause === undefined ? {} : { cause });
  Error.stackTraceLimit = stackTraceLimit;
  return error;
}
