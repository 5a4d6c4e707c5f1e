import type { Draws } from "./draws.ts";
import {
  confirms,
  type Finding,
  type Interval,
  refutes,
  type Target,
  tooFewDraws,
  trueZone,
} from "./target.ts";

const MOST_DRAWS = 10_000_000;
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

/** Decides a claim about a bounded mean, with both error rates at most alpha at any sample size. */
export function bet(
  draws: Draws,
  target: Target,
  { alpha, range }: { alpha: number; range: Interval },
): Finding {
  const width = range[1] - range[0],
    middle = range[0] + width / 2,
    limit = draws.limit ?? MOST_DRAWS;
  const above = new Bettor(1, range[0]), below = new Bettor(-1, range[1]);
  const tighten = ([lower, upper]: Interval, level: number): Interval => [
    Math.max(lower, above.limit(level)),
    Math.min(upper, below.limit(level)),
  ];
  // A false confirmation needs one particular limit to fail; a false alarm, either of the two.
  let confirming = range, refuting = range;
  const refutingLevel = target.relation === "equals" ? alpha / 2 : alpha;
  const buffer = new Float64Array(LARGEST_BATCH);
  let count = 0, mean = middle, squares = 0;
  // One imagined draw of the widest spread keeps the first bets small.
  const cautiousVariance = (): number => (squares + width * width / 4) / (count + 1);
  // How far chance alone can carry a mean of so many draws, by Bernstein's inequality.
  const reach = (variance: number, size: number): number =>
    Math.sqrt(-2 * variance * Math.log(alpha) / size) - width * Math.log(alpha) / size;

  while (count < limit) {
    const variance = cautiousVariance(), centre = (middle + count * mean) / (count + 1);
    const gap = draws.isFixed
      ? reach(variance, limit)
      : Math.max(target.resolution, clearance(target, mean) - reach(variance, count));
    const size = Math.min(8 + (count >> 6), LARGEST_BATCH, limit - count);
    const batch = nextBatch(draws, buffer.subarray(0, size), centre);
    above.bet(batch, gap, variance);
    below.bet(batch, gap, variance);
    confirming = tighten(confirming, alpha);
    refuting = tighten(refuting, refutingLevel);

    const offset = batch.sum / size, step = centre + offset - mean;
    squares += Math.max(0, batch.squares - batch.sum * offset) +
      step * step * count * size / (count + size);
    count += size;
    mean += step * size / count;
    if (!draws.isFixed && (confirms(target, confirming) || refutes(target, refuting))) break;
  }

  const standardError = Math.sqrt(squares) / count;
  const figures = {
    guarantee: "finite-sample",
    estimate: mean,
    standardError,
    draws: count,
  } as const;
  if (confirms(target, confirming)) {
    return { verdict: "confirmed", ...figures, interval: confirming };
  }
  if (refutes(target, refuting)) return { verdict: "refuted", ...figures, interval: refuting };
  const needed = -Math.log(alpha) * (6 * cautiousVariance() / target.resolution + 2 * width) /
    target.resolution;
  return {
    verdict: "inconclusive",
    ...figures,
    interval: refuting,
    reason: tooFewDraws(count, needed),
  };
}

function nextBatch(draws: Draws, values: Float64Array, centre: number): Batch {
  draws.fill(values);
  let sum = 0, squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - centre;
    sum += deviation;
    squares += deviation * deviation;
  }
  return { size: values.length, centre, sum, squares };
}

/** How far the mean is from the edge of the true zone. A clear case allows bolder bets. */
function clearance(target: Target, mean: number): number {
  return Math.min(...trueZone(target).map((edge) => Math.abs(mean - edge)));
}
