// The adapter to each test runner's own snapshots. The runner finds, stores and updates the text;
// whether a different text is a different result is ours to say.

/** The context that a test is given by `Deno.test`, Vitest or `node:test`. */
export type SnapshotContext =
  | { assertSnapshot(text: string, options: { serializer: (text: string) => string }): unknown }
  | { expect(text: string): { toMatchSnapshot(): void } }
  | { readonly name: string; readonly assert?: object };

/** The lines that are stored, and the flags or task that would replace them. */
export interface Stored {
  readonly lines: readonly string[];
  readonly accept: string;
}

type NodeSnapshot = (text: string, options: { serializers: ((text: string) => string)[] }) => void;

const same = (text: string): string => text;

/** Hands `lines` to the runner. If it holds other lines, gives those back. */
export async function storedSnapshot(
  test: SnapshotContext,
  lines: readonly string[],
  denoAccept = "deno test -u",
): Promise<Stored | undefined> {
  const text = lines.join("\n"), context = Object(test);
  const nodeSnapshot: NodeSnapshot | undefined = context.assert?.snapshot;
  try {
    if (context.assertSnapshot) await context.assertSnapshot(text, { serializer: same });
    else if (context.expect) context.expect(text).toMatchSnapshot();
    else if (nodeSnapshot) nodeSnapshot(text, { serializers: [same] });
    else {
      throw new TypeError(
        "Cannot take a snapshot: this test's context keeps none. Pass the context of a test under " +
          "`deno test`, Vitest, or `node --test` from Node 22.13 on. Node 20 has no snapshots.",
      );
    }
  } catch (error) {
    const { message, expected } = error as Error & { expected?: unknown };
    if (message.startsWith("Missing snapshot")) {
      throw bareError(
        `There is no snapshot to compare with. To store the first one, run: ${denoAccept}`,
      );
    }
    if (message.startsWith("Snapshot does not match")) {
      return { lines: expectedSide(message), accept: denoAccept };
    }
    if (typeof expected !== "string") throw error;
    // Vitest puts the text in quotes, and Node between line breaks.
    const accept = context.expect ? "vitest -u" : "node --test --test-update-snapshots";
    return { lines: expected.slice(1, -1).split("\n"), accept };
  }
}

/** Deno shows what it holds only in the diff of its message, and keeps a checkout's CRLF. */
function expectedSide(message: string): string[] {
  // deno-lint-ignore no-control-regex
  const diff = message.replace(/\x1b\[\d+m|\r/g, "").split("\n").slice(3);
  const lines = diff.filter((line) => /^[ -] {3}/.test(line)).map((line) => line.slice(4));
  // The last is the advice on updating, and CRLF adds an empty first one.
  return lines.slice(lines[0] === "" ? 1 : 0, -1);
}

const MOST_LINES = 20;
const NUMBER = /(?<== )-?\d[\d.]*(?:e[+-]\d+)?/g;

/** The error for a changed snapshot. A runner would print all of it; this keeps what changed. */
export function mismatch({ lines: stored, accept }: Stored, lines: readonly string[]): Error {
  const was = without(stored, lines), now = without(lines, stored);
  const side = (word: string, all: string[]): string[] => [
    ...all.slice(0, MOST_LINES).map((line) => `  ${word} ${line}`),
    ...all.length > MOST_LINES ? [`  ${word} … and ${all.length - MOST_LINES} more lines`] : [],
  ];
  const changes = [...side("was", was), ...side("now", now)];
  return bareError([
    "The numbers differ from the snapshot:",
    ...changes.length > 0 ? changes : ["  The lines are the same, in another order."],
    ...noiseHint(was, now),
    `If the change is meant, run: ${accept}`,
  ].join("\n"));
}

/** The entries of `lines` that are left once each of `others` has cancelled one. */
export function without(lines: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => counts.set(line, (counts.get(line) ?? 0) - 1).get(line)! < 0);
}

function noiseHint(was: string[], now: string[]): string[] {
  const numbersOf = (line = ""): number[] => (line.match(NUMBER) ?? []).map(Number);
  const byShape = new Map(now.map((line) => [line.replace(NUMBER, ""), line]));
  for (const [i, line] of was.entries()) {
    const shape = line.replace(NUMBER, "");
    const after = numbersOf(now[i]?.replace(NUMBER, "") === shape ? now[i] : byShape.get(shape));
    for (const [j, before] of numbersOf(line).entries()) {
      const size = Math.max(Math.abs(before), Math.abs(after[j]));
      if (before === after[j] || !(size < 1e-9)) continue;
      const floor = size < 1e-12 ? 1e-12 : 1e-9;
      return [
        `Both ${before} and ${after[j]} are tiny. If they are only rounding noise, pass ` +
        `{ floor: ${floor} }, which counts anything smaller as 0.`,
      ];
    }
  }
  return [];
}

/** An error with no stack of its own: the harness's frames would only bury the message. */
export function bareError(message: string, cause?: unknown): Error {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const error = new Error(message, cause === undefined ? {} : { cause });
  Error.stackTraceLimit = stackTraceLimit;
  return error;
}
