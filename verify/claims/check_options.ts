import { closestMatch } from "leven";
import {
  refuse,
  requireFinite,
  requireInteger,
  requireNonNegative,
  requirePositive,
} from "../../lib/arguments.ts";
import type { Estimate } from "../../lib/statistics/summaries.ts";
import type { ClaimKinds } from "./claims.ts";

export type Kind = keyof ClaimKinds | "forAll";

/** Options as a method gets them: checked, and with each Estimate replaced by its number. */
export type Checked<Options> = {
  readonly [Name in keyof Options]: Name extends "theory" | "bound" ? number
    : Name extends "rivals" ? Readonly<Record<string, number>>
    : Options[Name];
};

const ACTION = "state a claim";

const SAMPLING = ["chain", "firstLook", "maxDraws"];
const EVIDENCE = ["draw", "trial", "sample", "range", ...SAMPLING];
const ESTIMATE = ["tolerance", "rivals", ...EVIDENCE];
const ALLOWANCE = ["relative", "absolute"];

/** For each kind, the options that it needs, then the others that it takes. */
const OPTIONS: Readonly<Record<Kind, readonly [string[], string[]]>> = {
  probability: [["theory", "resolution"], ESTIMATE],
  mean: [["theory", "resolution"], ["sdAtMost", ...ESTIMATE]],
  variance: [["theory", "resolution"], ESTIMATE],
  quantile: [["level", "theory", "resolution"], ESTIMATE],
  distribution: [["cdf", "resolution"], ["tolerance", ...EVIDENCE]],
  frequencies: [["theory", "resolution"], ["tolerance", "rivals", "draw", "sample", ...SAMPLING]],
  sameDistribution: [["draw", "reference", "resolution"], ["tolerance", ...SAMPLING]],
  independent: [["resolution"], ["tolerance", "draw", "sample", ...SAMPLING]],
  atMost: [["bound", "resolution"], ["sdAtMost", ...ESTIMATE]],
  atLeast: [["bound", "resolution"], ["sdAtMost", ...ESTIMATE]],
  below: [["bound", "margin"], ["sdAtMost", "rivals", ...EVIDENCE]],
  above: [["bound", "margin"], ["sdAtMost", "rivals", ...EVIDENCE]],
  ordering: [["draw", "margin"], ["range", "sdAtMost", ...SAMPLING]],
  equals: [["actual", "theory"], ALLOWANCE],
  inequality: [["ascending"], ["strict", ...ALLOWANCE]],
  forAll: [["given", "holds"], ["explain", "runs"]],
};

/** What to write in place of an option that belongs elsewhere. */
const ADVICE: Readonly<Record<string, string>> = {
  alpha: "Set it with claimWith({ alpha })",
  seed: "Set it with claimWith({ seed })",
  printed: "It belongs to claim.erratum",
};

type Rule = (action: string, name: string, value: never) => void;

const rule = (expected: string, holds: (value: never) => boolean): Rule => (action, name, value) =>
  holds(value) || refuse(action, name, expected, value);
const isFunction = (value: unknown): boolean => typeof value === "function";
const hasDraws = (value: unknown): boolean => isList(value) && value.length > 0;
const aFunction = rule("a function", isFunction);
const aFlag = rule("true or false", (value) => typeof value === "boolean");
const aCount: Rule = (action, name, value) => requireInteger(action, name, value, 1);
const aPopulation = rule(
  "a function, or a list of draws",
  (value) => isFunction(value) || hasDraws(value),
);
const byName = rule("wrong answers by name", (value) => isRecord(value));

const RULES: Readonly<Record<string, Rule>> = {
  measures: rule("some text", (value: unknown) => typeof value === "string" && !!value.trim()),
  theory: requireFinite,
  bound: requireFinite,
  resolution: requirePositive,
  margin: requirePositive,
  tolerance: requireNonNegative,
  level: rule("strictly between 0 and 1", (x: unknown) => typeof x === "number" && x > 0 && x < 1),
  rivals(action, name, rivals: object): void {
    byName(action, name, rivals as never);
    for (const [rival, value] of Object.entries(rivals)) {
      requireFinite(action, `rivals[${rival}]`, value);
    }
  },
  cdf: aFunction,
  draw: aFunction,
  trial: aFunction,
  reference: aPopulation,
  sample(action, name, sample: unknown): void {
    if (!isList(sample)) refuse(action, name, "a list of draws", sample);
    requireInteger(action, "sample.length", sample.length, 1);
  },
  range: rule(
    "[least, most], two finite numbers with least < most",
    (range: number[]) =>
      isList(range) && range.length === 2 && range.every(Number.isFinite) &&
      range[0] < range[1] && Number.isFinite(range[1] - range[0]),
  ),
  sdAtMost: requirePositive,
  chain: aFlag,
  firstLook: aCount,
  maxDraws: aCount,
  absolute: requireNonNegative,
  relative: rule("from 0 to below 1", (x: unknown) => typeof x === "number" && x >= 0 && x < 1),
  ascending: rule("a list of two or more terms", (terms) => isList(terms) && terms["length"] > 1),
  strict: aFlag,
  given: rule(
    "a list of cases or a fast-check arbitrary",
    (given: { generate?: unknown; [Symbol.iterator]?: unknown }) =>
      typeof given === "object" && isFunction(given?.[Symbol.iterator] ?? given?.generate),
  ),
  holds: aFunction,
  explain: aFunction,
  runs: aCount,
};

/** Where a kind reads an option in its own way. Its method looks at each entry. */
const OWN_RULES: Partial<Record<Kind, Readonly<Record<string, Rule>>>> = {
  equals: { theory: () => {} },
  frequencies: { theory: () => {}, rivals: byName },
  sameDistribution: { draw: aPopulation },
};

/** Refuses what the kind does not take, lacks or cannot use. A skipped claim may hold any values. */
export function checkOptions(
  kind: Kind,
  given: unknown,
): { options: Record<string, unknown>; notes: string[] } {
  const [needed, others] = OPTIONS[kind];
  requireKnownNames(`claim.${kind}`, given, [...needed, ...others, "measures", "skip"], ADVICE);
  const { skip } = given;
  if (skip && !(typeof skip === "string" && skip.trim())) {
    refuse(ACTION, "skip", "a reason, or false", skip);
  }
  if (skip) return { options: given, notes: [] };

  const options = { ...given }, notes: string[] = [];
  for (const name of ["theory", "bound"]) {
    const value = given[name];
    if (kind === "frequencies" || kind === "equals" || !isEstimate(value)) continue;
    options[name] = value.estimate;
    const error = Number(value.standardError.toPrecision(2));
    notes.push(`The ${name} is an estimate, with standard error ${error}, and is taken as exact.`);
  }
  if (kind !== "frequencies" && isRecord(given.rivals)) {
    const rivals = Object.entries(given.rivals).map(([name, rival]) => [name, numberOf(rival)]);
    options.rivals = Object.fromEntries(rivals);
  }
  for (const name of [...needed, ...others, "measures"]) {
    if (options[name] !== undefined) {
      (OWN_RULES[kind]?.[name] ?? RULES[name])?.(ACTION, name, options[name] as never);
    } else if (needed.includes(name)) {
      throw new TypeError(`Cannot ${ACTION}: claim.${kind} needs "${name}"`);
    }
  }
  const sources = ["draw", "trial", "sample"].filter((name) => others.includes(name));
  if (sources.length > 0 && sources.filter((name) => options[name] !== undefined).length !== 1) {
    throw new TypeError(`Cannot ${ACTION}: give exactly one of "${sources.join('", "')}"`);
  }
  if (options.chain && options.sdAtMost !== undefined) {
    throw new TypeError(
      `Cannot ${ACTION}: "sdAtMost" guarantees nothing of a chain, so leave out one of the two`,
    );
  }
  return { options, notes };
}

/** Refuses anything but an object with the given names, and suggests the nearest of them. */
export function requireKnownNames(
  taker: string,
  given: unknown,
  names: readonly string[],
  advice: Readonly<Record<string, string>> = {},
): asserts given is Record<string, unknown> {
  if (!isRecord(given)) refuse(`call ${taker}`, "options", "an object", given);
  const unknown = Object.keys(given).find((name) =>
    given[name] !== undefined && !names.includes(name)
  );
  if (unknown === undefined) return;
  const maxDistance = Math.max(2, Math.floor(unknown.length / 3));
  const nearest = closestMatch(unknown, names, { maxDistance });
  const hint = Object.hasOwn(advice, unknown)
    ? `${advice[unknown]}.`
    : nearest
    ? `Did you mean "${nearest}"?`
    : `It takes ${names.join(", ")}.`;
  throw new TypeError(`${taker} has no option "${unknown}". ${hint}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && Number.isInteger((value as ArrayLike<unknown>)?.length);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value) &&
    !(value instanceof Promise);
}

/** The number of an Estimate. Anything else is left for the caller to check. */
export function numberOf(value: unknown): number {
  return isEstimate(value) ? value.estimate : value as number;
}

function isEstimate(value: unknown): value is Estimate {
  return isRecord(value) && "estimate" in value && typeof value.standardError === "number";
}
