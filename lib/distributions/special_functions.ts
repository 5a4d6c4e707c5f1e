// jstat supplies the series and continued fractions. Supplied here is what it loses at large shapes:
// the factor in front of them, and an expansion for where they need thousands of terms.
import { betacf, gammaln, lowRegGamma, uppRegGamma } from "jstat";
import { LOG_ROOT_TWO_PI, normalTail } from "./standard_normal.ts";

/** Above these shapes, the saddle-point expansions are good to about 1e-10 and 1e-8. */
const LARGE_GAMMA = 1e4, LARGE_BETA = 1e5;
/** Below this point a kernel is a pure power, which is followed in logarithms. */
export const TINY = 1e-280;

/** log(n!) less Stirling's approximation to it. */
function stirlingError(n: number): number {
  if (n < 16) return gammaln(n + 1) - (n + 0.5) * Math.log(n) + n - LOG_ROOT_TWO_PI;
  const r = 1 / (n * n);
  return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / n;
}

/** count log(count / mean) - excess, where excess = count - mean, with no cancellation. */
export function deviance(count: number, mean: number, excess = count - mean): number {
  if (count === 0) return mean;
  const ratio = excess / (count + mean);
  if (!(Math.abs(ratio) < 0.1)) {
    const log = mean < TINY ? Math.log(count) - Math.log(mean) : Math.log(count / mean);
    return count * log - excess;
  }
  // log(count / mean) is 2 artanh(ratio), and the first term of its series cancels the excess.
  let total = excess * ratio, power = 2 * count * ratio;
  for (let odd = 3;; odd += 2) {
    power *= ratio * ratio;
    if (total + power / odd === total) return total;
    total += power / odd;
  }
}

/** log(x^a e^-x / Γ(a)), in the form of Loader (2000), where no large terms cancel. */
export function logGammaKernel(x: number, a: number): number {
  if (x === Infinity) return -Infinity;
  return Math.log(a) / 2 - LOG_ROOT_TWO_PI - stirlingError(a) - deviance(a, x);
}

/** log(x^a y^b / B(a, b)) in the same form. The caller gives y = 1 - x, to keep its digits. */
export function logBetaKernel(x: number, y: number, a: number, b: number): number {
  if (x < TINY) return logBetaKernel(TINY, y, a, b) + a * Math.log(x / TINY);
  if (y < TINY) return logBetaKernel(y, x, b, a);
  return Math.log(a * b / (a + b)) / 2 - LOG_ROOT_TWO_PI +
    stirlingError(a + b) - stirlingError(a) - stirlingError(b) - betaDeviance(x, y, a, b);
}

function betaDeviance(x: number, y: number, a: number, b: number): number {
  const excess = a * y - b * x;
  return deviance(a, (a + b) * x, excess) + deviance(b, (a + b) * y, -excess);
}

/**
 * The tail formula of Lugannani and Rice (1980), at `score` standard deviations from the mean. At
 * the mean its correction is 0/0, and has the limit `atMean`. `next` is the term after it.
 */
function saddlePointTail(
  score: number,
  deviance: number,
  atMean: number,
  upper: boolean,
  next = 0,
): number {
  const root = Math.sign(score) * Math.sqrt(2 * deviance);
  const correction = Math.exp(-deviance - LOG_ROOT_TWO_PI) *
    ((Math.abs(score) < 1e-5 ? atMean : 1 / score - 1 / root) + next);
  return Math.max(0, upper ? normalTail(root) + correction : normalTail(-root) - correction);
}

/** Either tail of the gamma law of scale 1: the regularised incomplete gamma function. */
export function gammaTail(x: number, a: number, upper: boolean): number {
  if (a <= LARGE_GAMMA || x === Infinity) return upper ? uppRegGamma(a, x) : lowRegGamma(a, x);
  const spread = Math.sqrt(a), drop = deviance(a, x);
  // Temme's second coefficient (DLMF 8.12) as a series. Past eta = 1 the tail is 0 anyway.
  const eta = Math.sign(x - a) * Math.min(1, Math.sqrt(2 * drop / a));
  const second = -1 / 540 + eta * (-1 / 288 + eta * (1 / 378 + eta * (-77 / 77760 + eta / 4860)));
  return saddlePointTail((x - a) / spread, drop, -1 / (3 * spread), upper, second / (a * spread));
}

/** Either tail of the beta law at x = 1 - y: the regularised incomplete beta function. */
export function betaTail(x: number, y: number, a: number, b: number, upper: boolean): number {
  if (a > b) return betaTail(y, x, b, a, !upper);
  if (a === b && x === y) return 0.5;
  if (a > LARGE_BETA) {
    const spread = Math.sqrt(a * b / (a + b)), atMean = (a - b) / (3 * spread * (a + b));
    return saddlePointTail((b * x - a * y) / spread, betaDeviance(x, y, a, b), atMean, upper);
  }
  // Here the fraction would feel the rounding of y, and -log(y) is all but a gamma variable.
  if (b > 3e4 * (a + 300) && x > TINY) {
    return gammaTail(-Math.log1p(-x) * (b + (a - 1) / 2), a, upper);
  }
  // The fraction converges on the side away from the mean.
  const isAbove = x > (a + 1) / (a + b + 2);
  const near = Math.exp(logBetaKernel(x, y, a, b)) *
    (isAbove ? betacf(y, b, a) / b : betacf(x, a, b) / a);
  return isAbove === upper ? near : 1 - near;
}
