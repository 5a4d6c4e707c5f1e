import { estimateMean, mean } from "../../lib/statistics/summaries.ts";
import { MOST_DRAWS } from "./betting.ts";
import { type Asking, CHECKING, type Draws, keeping } from "./draws.ts";
import {
  confirms,
  type Finding,
  type Interval,
  refutes,
  refutingLevel,
  SHARE_OF_ALPHA,
  type Target,
  tooFewDraws,
} from "./target.ts";

/**
 * Decides a mean whose draws have a standard deviation of at most `sd`, and perhaps no other
 * moment. Catoni's influence function damps each deviation just enough that, at the true mean,
 * the exponential of their sum is a supermartingale: so the limits hold at every size at once
 * (Wang and Ramdas, 2023).
 */
export function* byCatoni(
  draws: Draws,
  target: Target,
  { alpha, sd }: { alpha: number; sd: number },
): Asking<Finding> {
  const limit = draws.limit ?? MOST_DRAWS, firstOf = keeping(draws);
  const gap = draws.isFixed
    ? Math.sqrt(-2 * Math.log(alpha) / limit)
    : 0.9 * target.resolution / sd;
  // The bet that best resolves the gap, but no bolder than the damping can follow.
  const stake = gap / (1 + gap * gap), unit = sd / stake;
  let size = 0, total = 0;
  for (;;) {
    const earlier = size;
    size = draws.isFixed ? limit : Math.min(limit, Math.ceil(1.1 * size) + 32);
    const [sample] = yield* firstOf(size);
    for (let i = earlier; i < size; i++) total += sample[i] - sample[0];
    const reach = (level: number): number => stake * stake / 2 - Math.log(level) / size;
    // The limits take several passes, so they wait until the plain mean says that they may decide.
    const centre = sample[0] + total / size, rough = unit * reach(alpha);
    const near: Interval = [centre - rough, centre + rough];
    if (size < limit && !confirms(target, near) && !refutes(target, near)) continue;

    const limits = (level: number): Interval => [
      limitOf(sample, { centre, unit: -unit, reach: reach(level) }),
      limitOf(sample, { centre, unit, reach: reach(level) }),
    ];
    const confirming = limits(alpha), isConfirmed = confirms(target, confirming);
    const interval = isConfirmed ? confirming : limits(refutingLevel(target, alpha));
    const isDecided = isConfirmed || refutes(target, interval);
    if (!isDecided && size < limit) continue;
    requireSpread(sample, sd, SHARE_OF_ALPHA.spread * alpha);
    const needed = -10 * Math.log(alpha) * (1 + (sd / target.resolution) ** 2);
    return {
      verdict: isConfirmed ? "confirmed" : isDecided ? "refuted" : "inconclusive",
      guarantee: "finite-sample",
      ...size > 1 ? estimateMean(sample) : { estimate: mean(sample) },
      interval,
      draws: size,
      reason: isDecided ? undefined : tooFewDraws(size, needed),
    };
  }
}

/** A candidate mean, on the side of the sign of `unit`, beyond which all are ruled out. */
function limitOf(
  sample: Float64Array,
  { centre, unit, reach }: { centre: number; unit: number; reach: number },
): number {
  const surplusAt = (distance: number): number =>
    meanInfluence(sample, centre + distance * unit, unit) - reach;
  let distance = 1.05 * reach, surplus = surplusAt(distance);
  while (!(surplus >= 0)) {
    if (distance > 1e30) return unit * Infinity;
    surplus = surplusAt(distance *= 2);
  }
  // The influence has a slope of at most 1, so a step of the surplus never passes the exact limit.
  for (let step = 0; step < 20 && surplus > reach / 100; step++) {
    surplus = surplusAt(distance -= surplus);
  }
  return centre + (distance - surplus) * unit;
}

/** The mean of ±log(1 + |x| + x²/2), for x = (candidate - draw) / unit, with few logarithms. */
function meanInfluence(sample: Float64Array, candidate: number, unit: number): number {
  let total = 0, product = 1;
  for (let i = 0; i < sample.length; i++) {
    const x = (candidate - sample[i]) / unit, size = Math.min(Math.abs(x), 1e50);
    const factor = 1 + size + size * size / 2;
    product = x > 0 ? product * factor : product / factor;
    if (product > 1e100 || product < 1e-100) {
      total += Math.log(product);
      product = 1;
    }
  }
  return (total + Math.log(product)) / sample.length;
}

/** Bets that pairs of draws differ by more than the bound allows, which would void the verdict. */
function requireSpread(sample: Float64Array, sd: number, alpha: number): void {
  const stakes = [0.3, 0.03, 0.003];
  for (const stake of stakes) {
    let wealth = 1;
    for (let i = 1; i < sample.length && wealth > 1e-300; i += 2) {
      wealth *= 1 - stake + stake * ((sample[i] - sample[i - 1]) / sd) ** 2 / 2;
      if (wealth < stakes.length / alpha) continue;
      const seen = estimateMean(sample).standardError * Math.sqrt(sample.length);
      throw new RangeError(
        `Cannot ${CHECKING}: "sdAtMost" allows a standard deviation of ${sd}, ` +
          `but the draws have one of about ${Number(seen.toPrecision(3))}`,
      );
    }
  }
}
