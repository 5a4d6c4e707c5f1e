/**
 * The SVM's dual problem, in signed weights w = y α: maximise y·w - ½ wᵀKw, with Σw = 0 and each
 * weight between its bounds. The objective's slope along weight i is yᵢ - (Kw)ᵢ.
 *
 * Moving weight from row j to row i gains at the rate slopeᵢ - slopeⱼ. So the weights are optimal
 * when no row that can rise has a greater slope than a row that can fall.
 */
export interface Dual {
  /** The current weights. */
  readonly weights: Float64Array;
  /** The slope along each of them. */
  readonly slopes: Float64Array;
  /** The least that each may be: -C for a negative row, 0 for a positive one. */
  readonly lower: Float64Array;
  /** The most that each may be: 0 for a negative row, C for a positive one. */
  readonly upper: Float64Array;
  /** The kernel between each row and itself. */
  readonly diagonal: Float64Array;
  /** Infinite where a row cannot rise or fall. Added to its slope, that spares `smo` a branch. */
  readonly riseBarrier: Float64Array;
  readonly fallBarrier: Float64Array;
}

/** A dual problem of zeros. */
export function emptyDual(size: number): Dual {
  const buffer = new ArrayBuffer(7 * 8 * size);
  const part = (k: number) => new Float64Array(buffer, 8 * size * k, size);
  return {
    weights: part(0),
    slopes: part(1),
    lower: part(2),
    upper: part(3),
    diagonal: part(4),
    riseBarrier: part(5),
    fallBarrier: part(6),
  };
}

/** The row that can rise (`direction` 1) or fall (-1) with the most gain, or -1 if none can. */
export function steepest({ weights, slopes, lower, upper }: Dual, direction: number): number {
  const bounds = direction > 0 ? upper : lower;
  let best = -1, most = -Infinity;
  for (let i = 0; i < weights.length; i++) {
    if (direction * slopes[i] > most && weights[i] !== bounds[i]) {
      most = direction * slopes[best = i];
    }
  }
  return best;
}

/** The share of a weight below which a remainder is only rounding error. */
export const ROUNDING = 1e-12;

/** Rows of the kernel matrix, for SMO to work on. */
export interface KernelRows {
  /** How many rows there are. The problem's arrays may be longer. */
  readonly size: number;
  /** Every entry of a row. The last two rows asked for are valid. */
  wholeRow(index: number): Float64Array;
}

/** Stands in for the zero curvature between two copies of a point. */
const FLATTEST = 1e-12;

/**
 * Sequential minimal optimisation (Platt, 1998): moves weight between two rows at a time, until no
 * pair's slopes differ by more than `tolerance` or `limit` steps are made.
 *
 * The row to rise is the steepest. Its partner is the one with which the objective, a parabola
 * along their direction, gains most: the second-order rule of Fan, Chen and Lin (2005).
 */
export function smo(
  { weights, slopes, lower, upper, diagonal, riseBarrier, fallBarrier }: Dual,
  kernel: KernelRows,
  { tolerance, limit }: { tolerance: number; limit: number },
): { steps: number; gain: number } {
  const size = kernel.size | 0;
  let rising = -1, top = -Infinity, largest = 0;
  for (let k = 0; k < size; k++) {
    riseBarrier[k] = weights[k] < upper[k] ? 0 : Infinity;
    fallBarrier[k] = weights[k] > lower[k] ? 0 : Infinity;
    largest = Math.max(largest, Math.abs(weights[k]));
    if (slopes[k] - riseBarrier[k] > top) top = slopes[rising = k];
  }

  let steps = 0, gain = 0;
  for (; steps < limit && rising >= 0; steps++) {
    const i = rising, rowI = kernel.wholeRow(i), own = diagonal[i] + FLATTEST;
    let j = -1, best = 0;
    for (let k = 0; k < size; k++) {
      const rate = top - slopes[k] - fallBarrier[k];
      const curvature = Math.abs(own + diagonal[k] - 2 * rowI[k]);
      if (rate * Math.abs(rate) > best * curvature) {
        best = rate * rate / curvature;
        j = k;
      }
    }
    if (j < 0) break;
    // The partner mostly settles this. Keeping it out of the loop saves the SVM specs about 3%.
    let isOpen = top - slopes[j] > tolerance;
    for (let k = 0; !isOpen && k < size; k++) isOpen = top - slopes[k] - fallBarrier[k] > tolerance;
    if (!isOpen) break;

    const rowJ = kernel.wholeRow(j), rate = top - slopes[j], toPeak = best / rate;
    const roomI = upper[i] - weights[i], roomJ = weights[j] - lower[j];
    const step = Math.min(toPeak, roomI, roomJ);
    gain += step * rate * (1 - step / toPeak / 2);
    largest = Math.max(largest, step);
    // A weight left a rounding error short of its bound would count as free, and fix the offset.
    weights[i] = roomI - step <= ROUNDING * largest ? upper[i] : weights[i] + step;
    weights[j] = roomJ - step <= ROUNDING * largest ? lower[j] : weights[j] - step;
    riseBarrier[i] = weights[i] < upper[i] ? 0 : Infinity;
    fallBarrier[j] = weights[j] > lower[j] ? 0 : Infinity;
    fallBarrier[i] = riseBarrier[j] = 0;

    rising = -1;
    top = -Infinity;
    for (let k = 0; k < size; k++) {
      const slope = slopes[k] -= step * (rowI[k] - rowJ[k]);
      if (slope - riseBarrier[k] > top) {
        top = slope;
        rising = k;
      }
    }
  }
  return { steps, gain };
}
