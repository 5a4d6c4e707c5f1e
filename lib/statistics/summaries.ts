import { refuse, requireProbability } from "../arguments.ts";

/** A Monte Carlo figure with its uncertainty. Values and tables show both. */
export interface Estimate {
  /** The figure itself. */
  readonly estimate: number;
  /** Its standard deviation over repeats of the whole experiment. */
  readonly standardError: number;
}

/**
 * The total of the values, as if added with twice the digits of a double. Like every summary here
 * but `quantiles`, it is NaN if a value is.
 */
export function sum(values: ArrayLike<number>): number {
  const total = scaledSum(values, 1);
  return Number.isFinite(total) ? total : scaledSum(values, HEADROOM) / HEADROOM;
}

/** The average of the values. That of equal values is exactly their value. */
export function mean(values: ArrayLike<number>): number {
  const count = values.length;
  if (!(count >= 1)) refuse("take a mean", "values.length", "at least 1", count);
  let same = 1;
  while (same < count && values[same] === values[0]) same++;
  if (same === count) return Number(values[0]);
  const total = scaledSum(values, 1);
  return Number.isFinite(total) ? total / count : scaledSum(values, HEADROOM) / count / HEADROOM;
}

/** The unbiased sample variance, which divides by n - 1. It keeps its digits at any offset. */
export function variance(values: ArrayLike<number>): number {
  requirePair(values);
  const { squares, scale } = moments(values);
  return squares / (values.length - 1) / scale / scale;
}

/** The third central moment over the cubed standard deviation, or 0 for constant values. */
export function skewness(values: ArrayLike<number>): number {
  const { squares, cubes } = moments(values);
  return squares === 0 ? 0 : cubes / squares / Math.sqrt(squares / values.length);
}

/** The sample quantiles at the given levels, interpolated as NumPy and R do by default. */
export function quantiles(values: ArrayLike<number>, levels: readonly number[]): number[] {
  if (values.length < 1) refuse("take quantiles", "values.length", "at least 1", values.length);
  const sorted = new Float64Array(values);
  for (let i = 0; i < sorted.length; i++) {
    if (Number.isNaN(sorted[i])) refuse("take quantiles", `values[${i}]`, "a number", NaN);
  }
  for (const level of levels) requireProbability("take a quantile", "level", level);
  const positions = levels.map((level) => level * (sorted.length - 1));
  sortAround(sorted, positions);
  return levels.map((level, i) => {
    const position = positions[i];
    const below = sorted[Math.floor(position)], above = sorted[Math.ceil(position)];
    if (below === above) return below;
    const share = position % 1, gap = above - below;
    if (Number.isFinite(gap)) return below + share * gap;
    if (below === -Infinity && above === Infinity) {
      refuse("take a quantile", "level", "one that is not between -Infinity and Infinity", level);
    }
    return (1 - share) * below + share * above;
  });
}

/**
 * Quicksort that skips the parts with no wanted position, which is five times as fast on a million
 * values. Short parts, and parts that keep splitting badly, go to the built-in sort.
 */
function sortAround(values: Float64Array, positions: readonly number[], depth = 0): void {
  const wanted = positions.filter((position) => position > -1 && position < values.length);
  if (wanted.length === 0) return;
  if (values.length < 200 || depth > 40) return void values.sort();
  const pivot = values[Math.floor(values.length * 0.382)];
  let left = 0, right = values.length - 1;
  while (left <= right) {
    while (values[left] < pivot) left++;
    while (values[right] > pivot) right--;
    if (left > right) break;
    const value = values[left];
    values[left++] = values[right];
    values[right--] = value;
  }
  sortAround(values.subarray(0, right + 1), wanted, depth + 1);
  sortAround(values.subarray(left), wanted.map((position) => position - left), depth + 1);
}

/** The mean of independent draws, with its standard error. */
export function estimateMean(draws: ArrayLike<number>): Estimate {
  requirePair(draws);
  const { centre, squares, scale } = moments(draws), count = draws.length;
  return { estimate: centre, standardError: Math.sqrt(squares / (count - 1) / count) / scale };
}

/** Each squared deviation from the mean, scaled so that they average to the sample variance. */
export function squaredDeviations(draws: ArrayLike<number>): Float64Array {
  requirePair(draws);
  const { centre, residue, scale } = moments(draws), unbias = draws.length / (draws.length - 1);
  const squares = new Float64Array(draws.length), shift = residue / scale;
  for (let i = 0; i < draws.length; i++) {
    const deviation = draws[i] - centre - shift;
    squares[i] = unbias * deviation * deviation;
  }
  return squares;
}

/** The variance of independent draws, with its large-sample standard error. */
export function estimateVariance(draws: ArrayLike<number>): Estimate {
  return estimateMean(squaredDeviations(draws));
}

function requirePair({ length }: ArrayLike<number>): void {
  if (!(length >= 2)) refuse("take a variance", "values.length", "at least 2", length);
}

/** A factor that keeps the running total of any list of finite values finite. */
const HEADROOM = 2 ** -64;

/** Knuth's two-sum recovers what each addition rounds away, with no branch. */
function scaledSum(values: ArrayLike<number>, scale: number): number {
  let total = 0, lost = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] * scale, next = total + value, taken = next - total;
    lost += total - (next - taken) + (value - taken);
    total = next;
  }
  return Number.isFinite(total) ? total + lost : total;
}

/** The mean, and the sums of powers of the deviations from it, each first multiplied by `scale`. */
interface Moments {
  readonly centre: number;
  readonly scale: number;
  /** How far the true mean is from `centre`, which had to be rounded. */
  readonly residue: number;
  readonly squares: number;
  readonly cubes: number;
}

function moments(values: ArrayLike<number>): Moments {
  const centre = mean(values), plain = scaledMoments(values, centre, 1);
  if (plain.squares > 1e-150 && plain.squares < 1e150) return plain;
  // The powers may have left the range of doubles. Scaling by a power of two loses nothing.
  let largest = 1e-300;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]));
  return scaledMoments(values, centre, 2 ** -Math.floor(Math.log2(largest)));
}

function scaledMoments(values: ArrayLike<number>, centre: number, scale: number): Moments {
  let total = 0, squares = 0, cubes = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] * scale - centre * scale;
    total += deviation;
    squares += deviation * deviation;
    cubes += deviation * deviation * deviation;
  }
  const residue = total / values.length;
  cubes -= residue * (3 * squares - 2 * residue * total);
  return { centre, scale, residue, squares: Math.max(0, squares - residue * total), cubes };
}
