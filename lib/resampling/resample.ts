import { refuse } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import { repeatRows } from "../learners/plain_refitter.ts";
import type { Random } from "../random/random.ts";
import { quantiles } from "../statistics/summaries.ts";

/** A bootstrap sample: as many rows as the data has, drawn with replacement, in the data's order. */
export function resample(data: Dataset, rng: Random): Dataset {
  requireDataset("resample", data);
  return repeatRows(data, drawCounts(new Float64Array(data.y.length), rng));
}

/** Overwrites `counts` with how often each row occurs in a new bootstrap sample. */
export function drawCounts(counts: Float64Array, rng: Random): Float64Array {
  counts.fill(0);
  for (let draw = 0; draw < counts.length; draw++) counts[rng.integer(counts.length)]++;
  return counts;
}

/** The range of the central `level` (95% by default) of a statistic's bootstrap replicates. */
export function percentileInterval(
  replicates: ArrayLike<number>,
  { level = 0.95 }: { level?: number } = {},
): [low: number, high: number] {
  if (!(level > 0 && level < 1)) refuse("take an interval", "level", "between 0 and 1", level);
  const [low, high] = quantiles(replicates, [(1 - level) / 2, (1 + level) / 2]);
  return [low, high];
}
