import type {
  BoundOptions,
  DistributionOptions,
  EqualsOptions,
  EstimateOptions,
  ForAllOptions,
  FrequenciesOptions,
  IndependentOptions,
  InequalityOptions,
  MarginOptions,
  MeanOptions,
  OrderingOptions,
  QuantileOptions,
  SameDistributionOptions,
} from "./options.ts";

/** The options of each kind of claim. */
export interface ClaimKinds {
  /** A `trial` succeeds with a given probability. Finite-sample. */
  probability: EstimateOptions;
  /** The draws have a given mean. Finite-sample with `range` or `sdAtMost`, else asymptotic. */
  mean: MeanOptions;
  /** The draws have a given variance. Finite-sample with a `range`, else asymptotic. */
  variance: EstimateOptions;
  /** The draws have a given quantile. Finite-sample. */
  quantile: QuantileOptions;
  /** The draws follow a given distribution function. Finite-sample. */
  distribution: DistributionOptions;
  /** Outcomes come with given chances. Finite-sample. */
  frequencies: FrequenciesOptions;
  /** Two samplers of numbers or vectors follow one law. Finite-sample. */
  sameDistribution: SameDistributionOptions;
  /** The two halves of a joint draw are independent. Finite-sample. */
  independent: IndependentOptions;
  /** A mean or a probability is at most a bound. */
  atMost: BoundOptions;
  /** A mean or a probability is at least a bound. */
  atLeast: BoundOptions;
  /** A mean or a probability is below a bound by a margin. */
  below: MarginOptions;
  /** A mean or a probability is above a bound by a margin. */
  above: MarginOptions;
  /** Several means increase, each by a margin. */
  ordering: OrderingOptions;
  /** Two computations agree up to rounding. Deterministic. */
  equals: EqualsOptions;
  /** Computed numbers come in order. Deterministic. */
  inequality: InequalityOptions;
}

/** One claim of each kind: a statement in plain text, then the options. */
export type SingleClaims = {
  readonly [Kind in keyof ClaimKinds]: (statement: string, options: ClaimKinds[Kind]) => void;
};

/** Claims that hold at every point of a grid. The points share one alpha. */
export type GridClaims<Point> = {
  readonly [Kind in keyof ClaimKinds]: (
    statement: string,
    optionsAt: (point: Point) => ClaimKinds[Kind],
  ) => void;
};

/** Claims that the options are right, and wrong once the `printed` ones replace them. */
export type ErratumClaims = {
  readonly [Kind in keyof ClaimKinds]: (
    statement: string,
    options: ClaimKinds[Kind] & { readonly printed: Partial<ClaimKinds[Kind]> },
  ) => void;
};

/**
 * Claims with two guarantees: a true claim is refuted with probability at most alpha, and a claim
 * that is off by its resolution or more is confirmed with probability at most alpha.
 * The draws must be independent, unless a claim says `chain: true`.
 * Every claim is decided before its call returns, so there is nothing to await.
 */
export interface Claims extends SingleClaims {
  /** Something holds for every case of a list, or of a seeded fast-check search. */
  forAll<Case>(statement: string, options: ForAllOptions<Case>): void;
  /** The same claims over every combination of the named values. */
  over<Point extends Record<string, number | string>>(
    axes: { readonly [Name in keyof Point]: readonly Point[Name][] },
  ): GridClaims<Point>;
  /** The same claims, each showing that a printed version is wrong and a corrected one right. */
  readonly erratum: ErratumClaims;
  /** Records that a claim does not apply to this run, and why. */
  skip(statement: string, reason: string): void;
}

/** The options of an asynchronous claim, whose functions may return promises. */
export type Awaiting<Options> = {
  readonly [Name in keyof Options]: Name extends "draw" | "trial" | "reference" | "holds"
    ? Promising<Options[Name]>
    : Options[Name];
};

/** A function that may return a promise in place of its result. */
export type Promising<Given> = Given extends (argument: infer Argument) => infer Result
  ? (argument: Argument) => Result | PromiseLike<Result>
  : Given;

/** Claims whose draws may be promises. Each must be awaited, and one that is not is an error. */
export type AsyncClaims =
  & {
    readonly [Kind in keyof ClaimKinds]: (
      statement: string,
      options: Awaiting<ClaimKinds[Kind]>,
    ) => Promise<void>;
  }
  & {
    forAll<Case>(
      statement: string,
      options: Omit<ForAllOptions<Case>, "holds"> & {
        readonly holds: (given: Case) => boolean | PromiseLike<boolean>;
      },
    ): Promise<void>;
    over<Point extends Record<string, number | string>>(
      axes: { readonly [Name in keyof Point]: readonly Point[Name][] },
    ): {
      readonly [Kind in keyof ClaimKinds]: (
        statement: string,
        optionsAt: (point: Point) => Awaiting<ClaimKinds[Kind]>,
      ) => Promise<void>;
    };
    readonly erratum: {
      readonly [Kind in keyof ClaimKinds]: (
        statement: string,
        options: Awaiting<ClaimKinds[Kind]> & {
          readonly printed: Partial<Awaiting<ClaimKinds[Kind]>>;
        },
      ) => Promise<void>;
    };
  };

/** The claims of a test outside a spec. */
export interface StandaloneClaims extends Claims {
  /** The same claims, for draws that are promises: `await claim.async.mean(…)`. */
  readonly async: AsyncClaims;
}
