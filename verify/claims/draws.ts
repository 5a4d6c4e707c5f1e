import { refuse } from "../../lib/arguments.ts";
import type { Random } from "../../lib/random/random.ts";
import { CorrelationWatch } from "./correlation_watch.ts";
import type { Evidence } from "./options.ts";
import type { Interval } from "./target.ts";

/** A method's wish for `count` results of `draw`, each to be handed to `keep`. */
export interface Request {
  readonly count: number;
  readonly rng: Random;
  readonly draw: (rng: Random) => unknown;
  readonly keep: (drawn: unknown, index: number) => void;
}

/** Work that asks for its draws, so that one method serves both of the drivers below. */
export type Asking<Result> = Generator<Request, Result, void>;

/** Some draws, as one list for each of their coordinates. */
export type Columns = Float64Array[];

/** Turns a draw into numbers, or refuses it. */
export type Reader = (drawn: unknown) => number | ArrayLike<number>;

/** The evidence of one check, handed out in batches. */
export interface Draws {
  /** Whether the sample was made beforehand. */
  readonly isFixed: boolean;
  /** The size of a fixed sample, or the cap that the claim put on a sampler. */
  readonly limit?: number;
  next(count: number): Asking<Columns>;
}

export const CHECKING = "check a claim";

export function answerNow<Result>(asking: Asking<Result>): Result {
  let step = asking.next();
  while (!step.done) {
    try {
      serve(step.value);
    } catch (error) {
      step = asking.throw(error);
      continue;
    }
    step = asking.next();
  }
  return step.value;
}

function serve({ count, rng, draw, keep }: Request): void {
  for (let i = 0; i < count; i++) {
    const drawn = draw(rng);
    if (typeof drawn === "object" && typeof (drawn as Promise<unknown>)?.then === "function") {
      throw new TypeError(
        `Cannot ${CHECKING}: it was given a promise, which only claim.async awaits`,
      );
    }
    keep(drawn, i);
  }
}

/** Awaits each draw before it asks for the next, so that the stream is read in a fixed order. */
export async function answerLater<Result>(asking: Asking<Result>): Promise<Result> {
  let step = asking.next();
  while (!step.done) {
    const { count, rng, draw, keep } = step.value;
    try {
      for (let i = 0; i < count; i++) keep(await draw(rng), i);
    } catch (error) {
      step = asking.throw(error);
      continue;
    }
    step = asking.next();
  }
  return step.value;
}

/** The draws of a user's sampler or sample. A bad one throws. */
export class Source implements Draws {
  readonly isFixed: boolean;
  readonly limit?: number;
  /** Absent for a chain, which owns up to its correlation. */
  readonly watch?: CorrelationWatch;
  used = 0;
  readonly #take: (count: number) => Asking<Columns>;
  readonly #hasStreamMoved: () => boolean;

  constructor(
    from: ((rng: Random) => unknown) | ArrayLike<unknown>,
    { rng, read, maxDraws, chain }: { rng: Random; read: Reader } & Evidence,
  ) {
    const start = JSON.stringify(rng);
    this.#hasStreamMoved = () => JSON.stringify(rng) !== start;
    const watch = this.watch = chain ? undefined : new CorrelationWatch();
    this.isFixed = typeof from !== "function";
    if (typeof from === "function") {
      this.limit = maxDraws;
      this.#take = function* (count) {
        const columns: Columns = [];
        yield { count, rng, draw: from, keep: filler(columns, count, read) };
        watch?.add(columns);
        return columns;
      };
      return;
    }
    this.limit = from.length;
    let columns: Columns = [];
    const keep = filler(columns, from.length, read);
    for (let i = 0; i < from.length; i++) keep(from[i], i);
    watch?.addUnlessSorted(columns);
    if (!chain) {
      // A sequential test would read a sorted sample as a drift.
      const order = rng.shuffle(new Uint32Array(from.length).map((_, i) => i));
      columns = columns.map((column) => column.map((_, i) => column[order[i]]));
    }
    // deno-lint-ignore require-yield
    this.#take = function* (this: Source, count) {
      return columns.map((column) => column.subarray(this.used, this.used + count));
    };
  }

  *next(count: number): Asking<Columns> {
    const columns = yield* this.#take(count);
    this.used += count;
    return columns;
  }

  /** Whether a sampler took its luck from somewhere else. */
  get ignoresStream(): boolean {
    return !this.isFixed && !this.#hasStreamMoved();
  }
}

function filler(columns: Columns, count: number, read: Reader): Request["keep"] {
  return (drawn, index) => {
    const value = read(drawn);
    if (typeof value === "number") (columns[0] ??= new Float64Array(count))[index] = value;
    else {
      for (let j = 0; j < value.length; j++) {
        (columns[j] ??= new Float64Array(count))[index] = value[j];
      }
    }
  };
}

/** Gives the first `size` draws, again and again as `size` grows. */
export function keeping(draws: Draws): (size: number) => Asking<Columns> {
  let kept: Columns = [], length = 0;
  return function* (size) {
    if (size > length) {
      kept = (yield* draws.next(size - length)).map((fresh, j) => {
        if (length === 0) return fresh;
        let column = kept[j];
        if (column.length < size) {
          column = new Float64Array(Math.max(size, 2 * length));
          column.set(kept[j].subarray(0, length));
        }
        column.set(fresh, length);
        return column;
      });
      length = size;
    }
    return kept.map((column) => column.subarray(0, size));
  };
}

/** The limits of the draws, if the claim declares or implies any. */
export function rangeOf({ range, trial, sample }: Evidence): Interval | undefined {
  return range ?? (trial || typeof sample?.[0] === "boolean" ? [0, 1] : undefined);
}

/** Reads a finite number within the range, where true and false count as 1 and 0. */
export function numberReader(range?: Interval, name = "each draw"): (drawn: unknown) => number {
  const [least, most] = range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  const rule = range ? `within [${range.join(", ")}]` : "a finite number";
  return (drawn) => {
    const value = typeof drawn === "number"
      ? drawn
      : range && typeof drawn === "boolean"
      ? +drawn
      : NaN;
    return value >= least && value <= most ? value : refuse(CHECKING, name, rule, drawn);
  };
}

/** Reads the result of a trial. Any other number is a comparison that was left out. */
export function trialReader(range?: Interval): (drawn: unknown) => number {
  const within = numberReader(range ?? [0, 1]);
  return (drawn) => {
    if (typeof drawn !== "boolean" && drawn !== 0 && drawn !== 1) {
      const rule = "true or false (to average chances, use claim.mean with a range)";
      refuse(CHECKING, "each trial", rule, drawn);
    }
    return range ? within(drawn) : +drawn;
  };
}
