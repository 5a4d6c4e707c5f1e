import type { Asking, Draws } from "./draws.ts";
import {
  confirms,
  type Finding,
  type Interval,
  refutes,
  refutingLevel,
  rescaled,
  type Target,
  tooFewDraws,
  trueZone,
  unscaled,
} from "./target.ts";

export const MOST_DRAWS = 10_000_000;
const LARGEST_BATCH = 4096;
/** The share of its wealth that a bettor may lose on one draw. */
const MOST_AT_RISK = 0.9;

/** A batch of draws, measured from a centre that was chosen before they were seen. */
interface Batch {
  readonly size: number;
  readonly centre: number;
  readonly sum: number;
  readonly squares: number;
}

/**
 * Bets that the mean is above (direction 1) or below (-1) a candidate m. If m is the true mean, the
 * wealth is a non-negative supermartingale, and by Ville's inequality it ever reaches 1 / alpha
 * with chance at most alpha. Its logarithm is linear in m, so one bettor tests every m at once.
 * This is the empirical Bernstein sequence of Waudby-Smith and Ramdas (2024), with bets aimed at
 * the gap to be resolved.
 */
class Bettor {
  #stakes = 0;
  #winnings = 0;

  constructor(readonly direction: 1 | -1, readonly worstDraw: number) {}

  bet({ size, centre, sum, squares }: Batch, gap: number, variance: number): void {
    const exposure = Math.abs(centre - this.worstDraw);
    const atRisk = Math.min(MOST_AT_RISK, gap * exposure / (variance + gap * exposure));
    const stake = atRisk / exposure;
    const penalty = (-Math.log1p(-atRisk) - atRisk) * squares / (exposure * exposure);
    this.#stakes += stake * size;
    this.#winnings += this.direction * stake * (sum + size * centre) - penalty;
  }

  /** The candidate against which the wealth is exactly 1 / alpha. */
  limit(alpha: number): number {
    return this.direction * (this.#winnings + Math.log(alpha)) / this.#stakes;
  }
}

/** What is bet on: a bounded mean, or half the squared gap of two draws, whose mean is the variance. */
export interface Wager {
  readonly alpha: number;
  readonly range: Interval;
  readonly isVariance?: true;
}

/** Decides a claim about bounded draws, with both error rates at most alpha at any sample size. */
export function* bet(draws: Draws, claimed: Target, wager: Wager): Asking<Finding> {
  const { alpha, range, isVariance } = wager, width = range[1] - range[0];
  // The game is played on [0, 1], so that no offset or scale of the draws costs it any digits.
  const [origin, unit, cost] = isVariance ? [0, width * width / 2, 2] : [range[0], width, 1];
  const target = rescaled(claimed, origin, unit);
  const limit = Math.floor((draws.limit ?? MOST_DRAWS) / cost);
  const above = new Bettor(1, 0), below = new Bettor(-1, 1);
  const tighten = ([lower, upper]: Interval, level: number): Interval => [
    Math.max(lower, above.limit(level)),
    Math.min(upper, below.limit(level)),
  ];
  // A false confirmation needs one particular limit to fail, so each has the whole of alpha.
  let confirming: Interval = [0, 1], refuting = confirming;
  let count = 0, mean = 0.5, squares = 0;
  // One imagined draw of the widest spread keeps the first bets small.
  const cautiousVariance = (): number => (squares + 1 / 4) / (count + 1);
  // How far chance alone can carry a mean of so many draws, by Bernstein's inequality.
  const reach = (variance: number, size: number): number =>
    Math.sqrt(-2 * variance * Math.log(alpha) / size) - Math.log(alpha) / size;

  while (count < limit) {
    const variance = cautiousVariance(), centre = (0.5 + count * mean) / (count + 1);
    const gap = draws.isFixed
      ? reach(variance, limit)
      : Math.max(target.resolution, clearance(target, mean) - reach(variance, count));
    const size = Math.min(8 + (count >> 6), LARGEST_BATCH, limit - count);
    const [values] = yield* draws.next(cost * size);
    const batch = batchOf(values, centre, wager);
    above.bet(batch, gap, variance);
    below.bet(batch, gap, variance);
    confirming = tighten(confirming, alpha);
    refuting = tighten(refuting, refutingLevel(target, alpha));

    const offset = batch.sum / size, step = centre + offset - mean;
    // Of equal draws, the subtraction leaves only rounding.
    const within = batch.squares - batch.sum * offset;
    squares += (within > 1e-12 * batch.squares ? within : 0) +
      step * step * count * size / (count + size);
    count += size;
    mean += step * size / count;
    if (!draws.isFixed && (confirms(target, confirming) || refutes(target, refuting))) break;
  }

  const needed = -Math.log(alpha) * (6 * cautiousVariance() / target.resolution + 2) /
    target.resolution;
  const isConfirmed = confirms(target, confirming), isRefuted = refutes(target, refuting);
  const finding: Finding = {
    verdict: isConfirmed ? "confirmed" : isRefuted ? "refuted" : "inconclusive",
    guarantee: "finite-sample",
    estimate: mean,
    standardError: Math.sqrt(squares) / count,
    draws: cost * count,
    interval: isConfirmed ? confirming : refuting,
    reason: isConfirmed || isRefuted ? undefined : tooFewDraws(cost * count, cost * needed),
  };
  return unscaled(finding, origin, unit);
}

function batchOf(values: Float64Array, centre: number, { range, isVariance }: Wager): Batch {
  const least = range[0], width = range[1] - least;
  const size = isVariance ? values.length / 2 : values.length;
  let sum = 0, squares = 0;
  for (let i = 0; i < size; i++) {
    const share = (isVariance ? values[2 * i] - values[2 * i + 1] : values[i] - least) / width;
    const deviation = (isVariance ? share * share : share) - centre;
    sum += deviation;
    squares += deviation * deviation;
  }
  return { size, centre, sum, squares };
}

/** How far the mean is from the edge of the true zone. A clear case allows bolder bets. */
function clearance(target: Target, mean: number): number {
  return Math.min(...trueZone(target).map((edge) => Math.abs(mean - edge)));
}
