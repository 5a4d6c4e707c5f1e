import { constants } from "node:os";
import process from "node:process";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The command was told to stop. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: typeof SIGNALS[number]) {
    super(`Stopped by ${signal}`);
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** Runs `work` with a signal that ends its child processes when it or the command is over. */
export async function withChildren<Outcome>(
  work: (signal: AbortSignal) => Promise<Outcome>,
): Promise<Outcome> {
  const controller = new AbortController();
  const stops = SIGNALS.map((name) => () => controller.abort(new Interrupted(name)));
  SIGNALS.forEach((name, i) => process.on(name, stops[i]));
  try {
    return await work(controller.signal);
  } finally {
    SIGNALS.forEach((name, i) => process.off(name, stops[i]));
    controller.abort();
  }
}

interface ChildOptions {
  /** The one that `withChildren` hands out. */
  readonly signal: AbortSignal;
  /** A time limit, past which the program is ended, and has failed. */
  readonly seconds?: number;
  readonly cwd?: string;
  /** Receives all that the program has printed so far. */
  readonly onOutput?: (out: string) => void;
}

/** Runs a program to its end. */
export async function runChild(
  [program, ...args]: readonly string[],
  { signal, seconds, cwd, onOutput }: ChildOptions,
): Promise<{ success: boolean; out: string; err: string }> {
  signal.throwIfAborted();
  const child = new Deno.Command(program, {
    args,
    cwd,
    signal: seconds ? AbortSignal.any([signal, AbortSignal.timeout(1000 * seconds)]) : signal,
    env: { NO_COLOR: "1", RUST_BACKTRACE: "0" },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const err = child.stderr.text();
  let out = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    out += text;
    onOutput?.(out);
  }
  const outcome = { success: (await child.status).success, out, err: await err };
  signal.throwIfAborted();
  return outcome;
}
