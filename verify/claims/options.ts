import type { Random } from "../../lib/random/random.ts";
import type { Estimate } from "../../lib/statistics/summaries.ts";

/** A number, or a simulated one, of which the claim takes the estimate. */
export type Amount = number | Estimate;

/** What every claim accepts. */
export interface CommonOptions {
  /** A reason to skip the claim, such as `p > 0.5 && "the bound needs p below 1/2"`. */
  readonly skip?: string | false;
  /** What is measured, in words for the evidence: "the squared error on a new point". */
  readonly measures?: string;
}

/** What every statistical claim accepts. Its draws must be independent, unless it says `chain`. */
export interface Sampling extends CommonOptions {
  /** Successive draws may be correlated, as in a Markov chain. The guarantee is then asymptotic. */
  readonly chain?: boolean;
  /** How many draws precede the first look, where the method looks at doubling sizes. */
  readonly firstLook?: number;
  /** When to give up. The manual has each method's default. */
  readonly maxDraws?: number;
}

/** Where the draws of a claim about numbers come from. Give `draw`, `trial` or `sample`. */
export interface Evidence extends Sampling {
  /** Makes one independent draw. The claim calls it until it can decide. */
  readonly draw?: (rng: Random) => number;
  /** Runs one independent trial, which counts as 1 if true and 0 if false. */
  readonly trial?: (rng: Random) => boolean;
  /** Independent draws made beforehand. Too few give an inconclusive verdict. */
  readonly sample?: ArrayLike<number> | ArrayLike<boolean>;
  /** Limits that no draw can pass. They are enforced, and buy a finite-sample guarantee. */
  readonly range?: readonly [number, number];
}

/** What is known of the spread of draws that have no range. */
export interface Spread {
  /** A proven bound on a draw's standard deviation, which buys a finite-sample guarantee. */
  readonly sdAtMost?: number;
}

/** How sharp a statistical claim is. */
export interface Sharpness {
  /** The least discrepancy, beyond the tolerance, that the claim must detect. */
  readonly resolution: number;
  /** For a limit or an approximation, the discrepancy that still counts as true. */
  readonly tolerance?: number;
}

/**
 * Plausible wrong answers, by name. A claim too blunt to rule one out is an error. One that equals
 * the theory is dropped, with a note.
 */
export type Rivals = Readonly<Record<string, Amount>>;

/** A claim that a probability, a mean or a variance has a given value. */
export interface EstimateOptions extends Evidence, Sharpness {
  /** The predicted value. */
  readonly theory: Amount;
  /** Wrong answers that the resolution must rule out. */
  readonly rivals?: Rivals;
}

/** A claim that a mean has a given value. */
export interface MeanOptions extends EstimateOptions, Spread {}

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
export interface BoundOptions extends Evidence, Spread, Sharpness {
  /** The bound, which the mean may touch. */
  readonly bound: Amount;
  /** Wrong answers that the resolution must rule out. */
  readonly rivals?: Rivals;
}

/** A claim that a mean or a probability stays clear of a bound. */
export interface MarginOptions extends Evidence, Spread {
  /** The bound. A mean that touches it fails. */
  readonly bound: Amount;
  /** How far from the bound the mean is claimed to be, at the least. */
  readonly margin: number;
  /** Wrong answers that the margin must rule out. */
  readonly rivals?: Rivals;
}

/** A claim that some means come in increasing order. A range or a spread is that of each one. */
export interface OrderingOptions extends Omit<Evidence, "draw" | "trial" | "sample">, Spread {
  /** One joint draw of the named quantities, from the least mean to the greatest. */
  readonly draw: (rng: Random) => Readonly<Record<string, number>>;
  /** How far each mean is claimed to be below the next, at the least. A tie fails. */
  readonly margin: number;
}

/** A result to count. A list is named by its entries joined by commas, "2,0,1", or by its JSON. */
export type Outcome = string | number | boolean | ArrayLike<Outcome>;

/** The chance of each outcome, by name. In a list, that of the outcomes 0, 1, 2 and so on. */
export type Chances =
  | Readonly<Record<string, number>>
  | ReadonlyMap<Outcome, number>
  | ArrayLike<number>;

/** A claim about a law over categories. Its resolution is a total variation distance. */
export interface FrequenciesOptions extends Sampling, Sharpness {
  /** The predicted chances. An outcome that they leave out is impossible. */
  readonly theory: Chances;
  /** Makes one independent draw. */
  readonly draw?: (rng: Random) => Outcome;
  /** Independent draws made beforehand. */
  readonly sample?: ArrayLike<Outcome>;
  /** Wrong laws that the resolution must rule out. */
  readonly rivals?: Readonly<Record<string, Chances>>;
}

/** A sampler of numbers or of vectors, or its draws. */
export type Sampled =
  | ((rng: Random) => number | ArrayLike<number>)
  | ArrayLike<number | ArrayLike<number>>;

/** A claim that two laws agree. Its resolution is a gap between distribution functions. */
export interface SameDistributionOptions extends Sampling, Sharpness {
  /** The sampler on trial, or its draws. */
  readonly draw: Sampled;
  /** The sampler that is trusted, or its draws. */
  readonly reference: Sampled;
}

/** Two things that were drawn together. */
export type Pair = ArrayLike<number | string | boolean>;

/** A claim that x and y are independent. Its resolution is a total variation over cells. */
export interface IndependentOptions extends Sampling, Sharpness {
  /** Makes one joint draw, `[x, y]`. */
  readonly draw?: (rng: Random) => Pair;
  /** Joint draws made beforehand. */
  readonly sample?: ArrayLike<Pair>;
}

/** The rounding error that a deterministic claim forgives: `absolute + relative * size`. */
export interface Allowance extends CommonOptions {
  /** A share of the numbers' size; 1e-9 by default. */
  readonly relative?: number;
  /** A fixed amount; 0 by default, so give one to compare with zero. */
  readonly absolute?: number;
}

/** One number, or a list that is compared entry by entry. */
export type Numbers = Amount | ArrayLike<Amount>;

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
  /** Says what is wrong with a case that fails. By default the case itself is shown. */
  readonly explain?: (given: Case) => string;
  /** How many cases a search tries; 200 by default. */
  readonly runs?: number;
}
