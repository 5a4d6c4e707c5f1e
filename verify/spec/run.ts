import { InputError } from "../../lib/input_error.ts";
import { DEFAULT_ALPHA, DEFAULT_SEED, requireAlpha } from "../claims/standalone.ts";
import type { Block, PartResult, ProseBlock, Result } from "../result/result.ts";
import { proseBlock } from "./blocks.ts";
import type { Definition, RunOptions } from "./definition.ts";
import type { Page } from "./page.ts";
import { resolveParameters } from "./parameter.ts";
import { Recorder } from "./recorder.ts";
import { replayCommand } from "./replay_command.ts";

/** A part that is declared and has yet to run. */
export interface PendingPart {
  readonly id: string;
  readonly title: string;
  /** Runs the part, adds it to the result, and gives back anything that it threw. */
  run(): { part: PartResult; cause?: unknown };
}

/** A run whose body has returned. Its result fills up as the parts are run. */
export interface StartedRun {
  readonly result: Result;
  readonly pending: readonly PendingPart[];
  /** What the body threw. */
  readonly cause?: unknown;
}

/**
 * Runs a spec and returns its result, with no input or output. A failed claim or a thrown error
 * is part of the result. Only bad parameters or a bad data file throw, with an `InputError`.
 */
export function run(definition: Definition, options: RunOptions = {}): Result {
  const { result, pending } = startRun(definition, options);
  for (const part of pending) part.run();
  return result;
}

/** What a host may add to a run. */
export interface RunHooks {
  /** How many timers are waiting. A part that leaves one more fails. */
  readonly waiting?: () => number;
  /** Gets each block of the running part as soon as it is made. */
  readonly onBlock?: (block: Block) => void;
}

/** Runs the body only, for callers that report on each part as it goes. */
export function startRun(
  definition: Definition,
  options: RunOptions,
  { waiting = (): number => 0, onBlock }: RunHooks = {},
): StartedRun {
  const { id, path, title, chapter, source } = definition;
  const { seed = DEFAULT_SEED, alpha = DEFAULT_ALPHA, shift = 0, data } = options;
  requireAlpha(alpha);
  if (!id) {
    throw new TypeError(
      `Cannot run "${title}": it was bundled, and has lost the id that keys its random streams. ` +
        'Give it back, as in run({ ...spec, id: "chapter/name" }).',
    );
  }
  if (data && !definition.takesData) throw new InputError(`${path} does not take a data file`);
  const params = resolveParameters(definition.params, options.params ?? {});
  const recorder = new Recorder(id, { seed, alpha, shift });
  const setting: ProseBlock[] = [], parts: PartResult[] = [], pending: PendingPart[] = [];
  let isDeclaring = true;
  let openBlocks: Block[] | undefined;

  function emit(block: Block): void {
    if (!openBlocks) {
      tooLate(
        `A ${block.kind} in ${path} came before its part, or after it and was never awaited. Put it in a part. Parts are synchronous.`,
      );
    }
    openBlocks.push(block);
    onBlock?.(block);
  }

  /** Also fails the result, since a callback may swallow the error. */
  function tooLate(message: string): never {
    if (!isDeclaring) result.error ??= message;
    throw new Error(message);
  }

  /** Runs the body of the spec or of a part. Only a fault in the user's input gets through. */
  function attempt(body: () => unknown): { cause: unknown; text: string } | undefined {
    try {
      const before = waiting(), returned = body();
      // Its late calls will throw too, and would hide this message.
      if (returned instanceof Promise) returned.catch(() => {});
      else if (waiting() <= before) return undefined;
      throw new TypeError(
        "A spec and its parts cannot be async or leave a timer: a claim made later is never " +
          "awaited. Await what you need at the top of the file.",
      );
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      const line = cause instanceof Error && cause.stack?.split(`${path}:`)[1]?.match(/^\d+/)?.[0];
      return { cause, text: line ? `${cause} (${path}:${line})` : `${cause}` };
    }
  }

  const page: Page = {
    ...recorder.streams,
    ...recorder.toolsFor(emit),
    setting: (template, ...values) => void setting.push(proseBlock("setting", template, values)),
    part(id, title, body): void {
      if (!isDeclaring) {
        tooLate(
          `Part ${id} would never run: declare it in the spec's body, with no await before it`,
        );
      }
      recorder.reserve("part", id);
      function run(): ReturnType<PendingPart["run"]> {
        const blocks: Block[] = openBlocks = [];
        const thrown = attempt(body);
        openBlocks = undefined;
        const hasClaim = blocks.some(({ kind }) => kind === "claim");
        const error = thrown?.text ??
          (hasClaim ? undefined : "This part makes no claim, so it verifies nothing");
        parts.push({ id, title, blocks, error });
        return { part: parts.at(-1)!, cause: thrown?.cause };
      }
      pending.push({ id, title, run });
    },
  };
  const dataNotes: string[] = [];
  function onDecision(sentence: string): void {
    if (dataNotes.includes(sentence)) return;
    dataNotes.push(sentence);
    data?.onDecision?.(sentence);
  }
  const file = data && { ...data, onDecision };
  const thrown = attempt(() => definition.write(page, params, file));
  isDeclaring = false;

  const error = thrown?.text ??
    (pending.length === 0 ? "This spec has no part, so it verifies nothing" : undefined);
  const replay = replayCommand(definition, { seed, alpha, params, data });
  const result: Omit<Result, "error"> & { error?: string } = {
    format: 1,
    id,
    title,
    chapter,
    source,
    seed,
    alpha,
    params,
    declared: { params: definition.params, takesData: definition.takesData },
    dataFile: data?.name,
    dataNotes: data && dataNotes,
    replay,
    setting,
    error,
    parts,
  };
  return { result, pending, cause: thrown?.cause };
}
