import { refuse, requirePositive } from "../../lib/arguments.ts";
import { squaredDeviations } from "../../lib/statistics/summaries.ts";
import type { Check } from "../result/result.ts";
import { bet } from "./betting.ts";
import { decisiveSize, dkwBand } from "./dkw_band.ts";
import { drawsFrom, rangeOf } from "./draws.ts";
import { guardedT } from "./guarded_t.ts";
import { lookRepeatedly, type Schedule } from "./look_repeatedly.ts";
import type {
  DistributionOptions,
  EstimateOptions,
  MarginOptions,
  QuantileOptions,
} from "./options.ts";
import { quantileInterval } from "./order_statistics.ts";
import { aim, type Context, type Target } from "./target.ts";

const FIRST_LOOK = 8000;

/** Checks a mean: by betting if the draws are bounded, else by the guarded t interval. */
export function checkMean(
  options: EstimateOptions,
  context: Context,
  relation: Target["relation"] = "equals",
): Check {
  const range = rangeOf(options);
  const target = aim({ ...options, relation }, { ...context, range });
  const quantity = options.trial ? "probability" : "mean";
  const finding = range
    ? bet(drawsFrom(options, context.rng), target, { ...context, range })
    : byLooks(options, { target, context, guarantee: "asymptotic", look: guardedT });
  return { quantity, ...target, ...finding };
}

/** Clear of the bound by the margin, which is also the resolution: so a tie is never confirmed. */
export function checkMargin(
  options: MarginOptions,
  context: Context,
  relation: "at most" | "at least",
): Check {
  const { bound, margin } = options;
  requirePositive("state a claim", "margin", margin);
  const theory = relation === "at most" ? bound - margin : bound + margin;
  return checkMean({ ...options, theory, resolution: margin }, context, relation);
}

export function checkVariance(options: EstimateOptions, context: Context): Check {
  const target = aim({ ...options, relation: "equals" }, context);
  const look: Schedule["look"] = (sample, alpha) => guardedT(squaredDeviations(sample), alpha);
  return {
    quantity: "variance",
    ...target,
    ...byLooks(options, { target, context, guarantee: "asymptotic", look }),
  };
}

export function checkQuantile(options: QuantileOptions, context: Context): Check {
  const { level } = options;
  if (!(level > 0 && level < 1)) {
    refuse("state a claim", "level", "strictly between 0 and 1", level);
  }
  const target = aim({ ...options, relation: "equals" }, context);
  const look: Schedule["look"] = (sample, alpha) => quantileInterval(sample, { level, alpha });
  const finding = byLooks(options, { target, context, guarantee: "finite-sample", look });
  return { quantity: `quantile at ${level}`, ...target, ...finding };
}

export function checkDistribution(options: DistributionOptions, context: Context): Check {
  // The gap is zero under any theory, so the audit's shift goes to the function instead.
  const { theory: offset, ...moved } = aim({ ...options, relation: "equals", theory: 0 }, {
    ...context,
    range: [0, 1],
  });
  const target = { ...moved, theory: 0 };
  const cdf = offset === 0
    ? options.cdf
    : (x: number): number => Math.min(1, Math.max(0, options.cdf(x) + offset));
  const firstLook = Math.ceil(decisiveSize(target.resolution, context.alpha / 2) / 2);
  const finding = lookRepeatedly(drawsFrom(options, context.rng), target, {
    guarantee: "finite-sample",
    alpha: context.alpha,
    firstLook,
    lastLook: 2 * firstLook,
    look: (sample, alpha) => dkwBand(sample, { cdf, alpha }),
  });
  return { quantity: "largest gap between distribution functions", ...target, ...finding };
}

function byLooks(
  options: EstimateOptions,
  { target, context, ...method }:
    & { target: Target; context: Context }
    & Pick<Schedule, "guarantee" | "look">,
): Check {
  const schedule = { ...method, alpha: context.alpha, firstLook: options.firstLook ?? FIRST_LOOK };
  return lookRepeatedly(drawsFrom(options, context.rng), target, schedule);
}
