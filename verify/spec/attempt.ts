import { InputError } from "../../lib/input_error.ts";

/** What a piece of a spec threw: the original, and a text with no path of this machine. */
export interface Thrown {
  readonly cause: unknown;
  readonly text: string;
}

/** Runs the body of a spec or of a part. Only a fault in the user's input gets through. */
export function attempt(body: () => unknown, specPath: string): Thrown | undefined {
  try {
    const returned = body();
    if (!(returned instanceof Promise)) return undefined;
    // Its late calls will throw too, and would hide this message.
    returned.catch(() => {});
    throw new TypeError(
      "A spec and its parts cannot be async: a claim made after an await is never awaited. " +
        "Await what you need at the top of the file.",
    );
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const line = cause instanceof Error &&
      cause.stack?.split(`${specPath}:`)[1]?.match(/^\d+/)?.[0];
    return { cause, text: line ? `${cause} (${specPath}:${line})` : `${cause}` };
  }
}
