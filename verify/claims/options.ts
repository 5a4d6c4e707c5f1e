import type { Random } from "../../lib/random/random.ts";

/** What every claim accepts. */
export interface CommonOptions {
  /** A reason to skip the claim, such as `p > 0.5 && "the bound needs p below 1/2"`. */
  readonly skip?: string | false;
}

/** Where the draws of a statistical claim come from. Give `draw`, `trial` or `sample`. */
export interface Evidence extends CommonOptions {
  /** Makes one independent draw. The claim calls it until it can decide. */
  readonly draw?: (rng: Random) => number;
  /** Runs one independent trial, which counts as 1 if true and 0 if false. */
  readonly trial?: (rng: Random) => boolean;
  /** Independent draws made beforehand. Too few give an inconclusive verdict. */
  readonly sample?: ArrayLike<number> | ArrayLike<boolean>;
  /** Limits that no draw can pass. For a mean, they buy a finite-sample guarantee. */
  readonly range?: readonly [number, number];
  /** Without a range, how many draws precede the first look; 8,000 by default. */
  readonly firstLook?: number;
  /** When to give up: 10,000,000 draws by default for a bounded mean, else 2,048,000. */
  readonly maxDraws?: number;
}

/** How sharp a statistical claim is. */
export interface Sharpness {
  /** The least discrepancy, beyond the tolerance, that the claim must detect. */
  readonly resolution: number;
  /** For a limit or an approximation, the discrepancy that still counts as true. */
  readonly tolerance?: number;
}

/** Plausible wrong answers, by name. A claim too blunt to rule one out is an error. */
export type Rivals = Readonly<Record<string, number>>;

/** A claim that a probability, a mean or a variance has a given value. */
export interface EstimateOptions extends Evidence, Sharpness {
  /** The predicted value. */
  readonly theory: number;
  /** Wrong answers that the resolution must rule out. */
  readonly rivals?: Rivals;
}

/** A claim about a quantile. */
export interface QuantileOptions extends EstimateOptions {
  /** The share of draws below the quantile: 0.5 for the median. */
  readonly level: number;
}

/** A claim about a whole law. Its resolution is a gap between distribution functions. */
export interface DistributionOptions extends Evidence, Sharpness {
  /** The predicted P(X <= x). It may have jumps. */
  readonly cdf: (x: number) => number;
}

/** A claim that a mean or a probability stays on one side of a bound. */
export interface BoundOptions extends Evidence, Sharpness {
  /** The bound, which the mean may touch. */
  readonly bound: number;
  /** Wrong answers that the resolution must rule out. */
  readonly rivals?: Rivals;
}

/** A claim that a mean or a probability stays clear of a bound. */
export interface MarginOptions extends Evidence {
  /** The bound. A mean that touches it fails. */
  readonly bound: number;
  /** How far from the bound the mean is claimed to be, at the least. */
  readonly margin: number;
}

/** A claim that some means come in increasing order. */
export interface OrderingOptions extends Omit<Evidence, "draw" | "trial" | "sample"> {
  /** One joint draw of the named quantities, from the least mean to the greatest. */
  readonly draw: (rng: Random) => Readonly<Record<string, number>>;
  /** How far each mean is claimed to be below the next, at the least. A tie fails. */
  readonly margin: number;
}

/** The rounding error that a deterministic claim forgives: `absolute + relative * size`. */
export interface Allowance extends CommonOptions {
  /** A share of the numbers' size; 1e-9 by default. */
  readonly relative?: number;
  /** A fixed amount; 0 by default, so give one to compare with zero. */
  readonly absolute?: number;
}

/** One number, or a list that is compared entry by entry. */
export type Numbers = number | ArrayLike<number>;

/** A claim that two computations agree. */
export interface EqualsOptions extends Allowance {
  /** What was computed. */
  readonly actual: Numbers;
  /** What it should be. */
  readonly theory: Numbers;
}

/** A claim that computed numbers come in order. */
export interface InequalityOptions extends Allowance {
  /** Two or more terms, each at most the next. */
  readonly ascending: readonly Numbers[];
  /** Whether a tie fails. */
  readonly strict?: boolean;
}

/** A fast-check arbitrary, such as `fc.integer()`. */
export interface Arbitrary<Case> {
  /** Makes one random case. */
  generate(...context: never[]): { readonly value: Case };
}

/** A claim that something holds in every case. */
export interface ForAllOptions<Case> extends CommonOptions {
  /** A fast-check arbitrary to search, or a list of cases to go through in full. */
  readonly given: Arbitrary<Case> | Iterable<Case>;
  /** Returns true if the case is as claimed. */
  readonly holds: (given: Case) => boolean;
  /** How many cases a search tries; 200 by default. */
  readonly runs?: number;
}
