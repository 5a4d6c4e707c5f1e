import type { Check } from "../result/result.ts";
import { checkOrdering } from "./check_ordering.ts";
import type { ClaimKinds } from "./claims.ts";
import { checkEquals, checkInequality } from "./exact_checks.ts";
import {
  checkDistribution,
  checkMargin,
  checkMean,
  checkQuantile,
  checkVariance,
} from "./statistical_checks.ts";
import type { Context } from "./target.ts";

export type Method<Options> = (options: Options, context: Context) => Check | Check[];

/** How each kind of claim is decided. */
export const METHODS: { readonly [Kind in keyof ClaimKinds]: Method<ClaimKinds[Kind]> } = {
  probability: (options, context) => ({
    ...checkMean({ ...options, range: [0, 1] }, context),
    quantity: "probability",
  }),
  mean: checkMean,
  variance: checkVariance,
  quantile: checkQuantile,
  distribution: checkDistribution,
  atMost: (options, context) =>
    checkMean({ ...options, theory: options.bound }, context, "at most"),
  atLeast: (options, context) =>
    checkMean({ ...options, theory: options.bound }, context, "at least"),
  below: (options, context) => checkMargin(options, context, "at most"),
  above: (options, context) => checkMargin(options, context, "at least"),
  ordering: checkOrdering,
  equals: checkEquals,
  inequality: checkInequality,
};
