import { refuse, requireProbability } from "../../lib/arguments.ts";
import { sum } from "../../lib/statistics/summaries.ts";
import type { Check } from "../result/result.ts";
import { isList, isRecord } from "./check_options.ts";
import { type Asking, CHECKING, type Draws, type Reader } from "./draws.ts";
import { doubling, type Look, lookRepeatedly } from "./looks.ts";
import type { Chances, FrequenciesOptions } from "./options.ts";
import { aimAtNoDistance, type Context, percent } from "./target.ts";

/** Where a method that only counts gives up. */
export const MOST_COUNTED = 16_384_000;
/** How many draws are held at once while they are counted. */
export const CHUNK = 2 ** 16;
/** A law with no last outcome may be cut off where no more than this is left. */
const MOST_UNLISTED = 1e-6;
const MOST_NAMED = 3;

type Law = Map<string, number>;

/** An outcome of chance 0, which ends the draws. */
class Impossible extends Error {}

/**
 * Decides whether outcomes come with the stated chances, by the total variation distance. One draw
 * moves the sample's distance by at most 1/n, so McDiarmid's inequality keeps it near its mean.
 */
export function* checkFrequencies(
  options: FrequenciesOptions,
  context: Context,
  open: (read: Reader) => Asking<Draws>,
): Asking<Check> {
  const theory = lawOf(options.theory, "theory"), names = [...theory.keys()];
  const rivals = Object.entries(options.rivals ?? {})
    .map(([name, chances]) => [name, lawOf(chances, `rivals[${name}]`)] as const);
  const distances = Object.fromEntries(rivals.map(([name, law]) => [name, distance(law, theory)]));
  const { target, offset } = aimAtNoDistance({ ...options, rivals: distances }, context);
  // The last slot is for every outcome that the theory does not list.
  const unlisted = 1 - sum([...theory.values()]);
  const chances = moved([...theory.values(), unlisted > 1e-14 ? unlisted : 0], offset);
  const slots = new Map(names.map((name, slot) => [name, slot]));
  const counts = new Float64Array(chances.length);
  let seen = 0, counted = 0, stranger = "";

  function read(drawn: unknown): number {
    const name = nameOf(drawn);
    const slot = slots.get(name) ?? slots.get(JSON.stringify(drawn)) ?? names.length;
    seen++;
    if (slot === names.length) stranger = name;
    if (chances[slot] === 0 && target.tolerance === 0) throw new Impossible(name);
    return slot;
  }
  // The mean distance of a sample from its own law: the theory, unless a tolerance admits others.
  const noise = (size: number): number =>
    target.tolerance > 0
      ? Math.sqrt(names.length / size) / 2
      : sum(chances.map((p) => Math.min(Math.sqrt(p * (1 - p) / size), 2 * p))) / 2;
  const error = (size: number, alpha: number): number => Math.sqrt(-Math.log(alpha) / (2 * size));

  function* look(draws: Draws, size: number): Asking<Look> {
    for (; counted < size; counted = Math.min(size, counted + CHUNK)) {
      const [drawn] = yield* draws.next(Math.min(CHUNK, size - counted));
      drawn.forEach((slot) => counts[slot]++);
    }
    const shares = counts.map((count) => count / size);
    const estimate = sum(shares.map((share, slot) => Math.abs(share - chances[slot]))) / 2;
    return {
      estimate,
      standardError: 0.5 / Math.sqrt(size),
      // The true distance is the error of one fixed set of outcomes, so above, noise does not count.
      interval: (alpha) => [
        Math.max(0, estimate - noise(size) - error(size, alpha)),
        Math.min(1, estimate + error(size, alpha)),
      ],
      explain: () =>
        describe([...names, `an unlisted outcome, such as ${stranger},`], shares, chances),
    };
  }

  const check = { quantity: "total variation distance", ...target };
  const { alpha } = context;
  try {
    const draws = yield* open(read), first = options.firstLook ?? 1000;
    let enough = first;
    while (noise(enough) + 2 * error(enough, alpha / 32) >= target.resolution) enough *= 2;
    const sizes = doubling(draws, { first, enough, most: MOST_COUNTED });
    const finding = yield* lookRepeatedly(target, {
      guarantee: "finite-sample",
      alpha,
      sizes,
      look: (size) => look(draws, size),
    });
    if (finding.verdict !== "refuted") return { ...check, ...finding };
    // Another law may lie at the same distance, so a failure names only a rival that fits.
    const sample = new Map(names.map((name, slot) => [name, counts[slot] / counted]));
    const reach = Math.sqrt(names.length / counted) / 2 + error(counted, 0.001);
    const fitting = rivals.filter(([name, law]) =>
      target.rivals?.[name] && distance(law, sample) < reach
    )
      .sort((a, b) => distance(a[1], sample) - distance(b[1], sample))[0]?.[0];
    return {
      ...check,
      ...finding,
      rivals: fitting ? { [fitting]: distances[fitting] } : undefined,
    };
  } catch (thrown) {
    if (!(thrown instanceof Impossible)) throw thrown;
    const reason = slots.has(thrown.message)
      ? `draw ${seen} is ${thrown.message}, which has chance 0`
      : `draw ${seen} is ${thrown.message}, which has chance 0: the theory lists only ` +
        names.slice(0, MOST_NAMED).join("; ") + (names.length > MOST_NAMED ? " and so on" : "");
    return { ...check, verdict: "refuted", guarantee: "finite-sample", draws: seen, reason };
  }
}

/** The name that an outcome is counted under. */
function nameOf(outcome: unknown): string {
  if (typeof outcome === "string") return outcome;
  if (typeof outcome === "number" || typeof outcome === "boolean") return String(outcome);
  if (!isList(outcome)) refuse(CHECKING, "each outcome", "a string, a number or a list", outcome);
  return Array.from(outcome, (entry) => isList(entry) ? `[${nameOf(entry)}]` : nameOf(entry))
    .join();
}

function lawOf(chances: Chances, option: string): Law {
  const entries = chances instanceof Map
    ? [...chances]
    : Array.isArray(chances) || ArrayBuffer.isView(chances)
    ? [...Array.from(chances as ArrayLike<number>).entries()]
    : isRecord(chances)
    ? Object.entries(chances)
    : refuse("state a claim", option, "the chance of each outcome, by name", chances);
  const law: Law = new Map();
  for (const [outcome, chance] of entries) {
    const name = nameOf(outcome);
    requireProbability("state a claim", `${option}[${name}]`, chance);
    if (law.has(name)) refuse("state a claim", option, "a law that lists each outcome once", name);
    law.set(name, chance);
  }
  const total = sum([...law.values()]);
  if (Math.abs(total - 1) > MOST_UNLISTED) {
    refuse("state a claim", `the sum of ${option}`, "1", total);
  }
  return law;
}

function distance(law: Law, other: Law): number {
  return sum([...law].map(([name, chance]) => Math.max(0, chance - (other.get(name) ?? 0))));
}

/** The law at distance |offset| that favours one of the two rarest outcomes, by the sign. */
function moved(chances: number[], offset: number): number[] {
  if (offset === 0) return chances;
  const step = Math.abs(offset), unlisted = chances.length - 1;
  const rarest = [...chances.keys()].filter((slot) => slot < unlisted && chances[slot] < 1 - step)
    .sort((a, b) => chances[a] - chances[b]);
  const favoured = rarest[offset > 0 ? 0 : 1] ?? unlisted, weight = step / (1 - chances[favoured]);
  return chances.map((chance, slot) => (1 - weight) * chance + (slot === favoured ? weight : 0));
}

/** The outcomes that are most over and most under their chances. */
function describe(names: readonly string[], shares: Float64Array, chances: number[]): string {
  const extremes = (sign: number): string => {
    const excess = (slot: number): number => sign * (shares[slot] - chances[slot]);
    return [...names.keys()].filter((slot) => excess(slot) > 0)
      .sort((a, b) => excess(b) - excess(a)).slice(0, MOST_NAMED)
      .map((slot) =>
        `${names[slot]} (${percent(shares[slot])} observed, ${percent(chances[slot])} expected)`
      ).join("; ");
  };
  return `most over: ${extremes(1)}. Most under: ${extremes(-1)}`;
}
