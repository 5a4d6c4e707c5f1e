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
}

/** A dual problem of zeros. */
export function emptyDual(size: number): Dual {
  const buffer = new ArrayBuffer(5 * 8 * size);
  const part = (k: number) => new Float64Array(buffer, 8 * size * k, size);
  return { weights: part(0), slopes: part(1), lower: part(2), upper: part(3), diagonal: part(4) };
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
