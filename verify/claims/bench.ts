import type { Check } from "../result/result.ts";
import { thinned } from "./chains.ts";
import { type Asking, CHECKING, type Draws, type Reader, Source } from "./draws.ts";
import type { Evidence } from "./options.ts";
import { type Context, percent, SHARE_OF_ALPHA } from "./target.ts";

/** Decides one case of a claim, from options that have been checked. */
export type Method = (options: never, context: Context & { isAsync?: boolean }) => Asking<Check[]>;

/** A check's context, and its way to the draws. */
export interface Bench extends Context {
  /** The claim's draws, or those of its `reference`. */
  open(read: Reader, from?: "reference"): Draws;
  /** The same, for a method that needs them independent: a chain is thinned. */
  openIndependent(read: Reader, from?: "reference"): Asking<Draws>;
}

/** A quick refutation may rest on too few draws for their correlation to show. */
const FEWEST_TO_BLAME = 2048;

export const IGNORED_STREAM = "The draws do not use the stream that the claim hands them, " +
  "so they repeat only if their own source is seeded.";

/** Gives a method its draws, and then asks whether they were what its verdict assumes. */
export function statistical(
  decide: (options: never, bench: Bench) => Asking<Check | Check[]>,
): Method {
  return function* (given, context) {
    const options: Evidence & { reference?: never } = given;
    const { chain, draw, trial, sample } = options, sources: Source[] = [];
    const open: Bench["open"] = (read, from) => {
      const rng = from ? context.rng.split(from) : context.rng;
      const source = from ? options[from]! : (draw ?? trial ?? sample)!;
      sources.push(new Source(source, { ...options, rng, read }));
      return sources.at(-1)!;
    };
    function* openIndependent(read: Reader, from?: "reference"): Asking<Draws> {
      const draws = open(read, from);
      return chain ? yield* thinned(draws, context.rng.split(`thinning ${from}`)) : draws;
    }
    const checks = [yield* decide(given, { ...context, open, openIndependent })].flat();
    // With no estimate, an impossible draw has refuted the claim, whatever came before it.
    const isChancy = checks[0].estimate !== undefined;
    const used = isChancy && checks.length === 1 ? sources[0].used : undefined;
    const hasFailed = checks.some(({ verdict }) => verdict !== "confirmed");
    for (const source of isChancy ? sources : []) {
      const wanted = Math.min(
        options.firstLook ?? Infinity,
        source.limit ?? Infinity,
        FEWEST_TO_BLAME,
      );
      if (hasFailed && source.watch && source.used < wanted) {
        yield* source.next(wanted - source.used);
      }
      requireIndependence(
        source,
        SHARE_OF_ALPHA.correlation * context.alpha / sources.length,
      );
    }
    const ignoresStream = hasFailed && sources.some((source) => source.ignoresStream);
    return checks.map((check) => {
      const guarantee = chain && isChancy ? "asymptotic" : check.guarantee;
      const draws = used ?? check.draws!, notes = [...check.notes ?? []];
      if (guarantee === "asymptotic") notes.push(blindSpot(draws, context.alpha, chain));
      if (ignoresStream) notes.push(IGNORED_STREAM);
      return { ...check, guarantee, draws, notes };
    });
  };
}

function requireIndependence({ watch }: Source, alpha: number): void {
  const found = watch?.find(alpha);
  if (!found) return;
  const unit = found.block === 1 ? "draw" : `sum of ${found.block} draws`;
  throw new RangeError(
    `Cannot ${CHECKING}: its draws must be independent, but are correlated. A ${unit} falls on ` +
      `the same side of the median as the last one ${percent(found.observed)} of the time, not ` +
      `${percent(found.expected)}. If they come from a Markov chain, say "chain: true"`,
  );
}

/** An event of chance log(1 / alpha) / n stays out of n draws with chance about alpha. */
function blindSpot(draws: number, alpha: number, isChain?: boolean): string {
  const odds = Number(Math.max(1, draws / -Math.log(alpha)).toPrecision(2)).toLocaleString("en-US");
  const missed = `It may have missed an event rarer than 1 in ${odds}`;
  return isChain
    ? `${missed}, and any region that the chain is slow to reach.`
    : `${missed}, however large its value.`;
}
