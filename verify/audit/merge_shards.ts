import { InputError } from "../../lib/input_error.ts";
import { range } from "../../lib/statistics/sequences.ts";
import { inOrder, type Journal, readJournal } from "./journal.ts";
import { firstDifference, trialsOf } from "./plan.ts";

/** The audit that one machine would have made, from exactly one whole file for each shard. */
export function mergeShards(paths: readonly string[]): Journal {
  const shards = paths.map((path) => ({ path, ...readJournal(path) }));
  const { plan, shard: [, count], path: firstPath } = shards[0];
  for (const { path, shard, outcomes, ...other } of shards) {
    const difference = firstDifference(plan, other.plan) ??
      (shard[1] === count ? undefined : "the number of shards");
    if (difference) {
      throw new InputError(
        `${firstPath} and ${path} are from different audits: they differ in ${difference}`,
      );
    }
    const trials = trialsOf(plan, shard), done = inOrder(outcomes, trials).length;
    if (done < trials.length) {
      throw new InputError(
        `${path} is unfinished, with ${done} of ${trials.length} runs. Repeat its command to resume it.`,
      );
    }
    if (outcomes.length > done) {
      throw new InputError(`${path} is damaged: it holds repeated runs, or another shard's`);
    }
  }
  const byIndex = Map.groupBy(shards, ({ shard }) => shard[0]);
  for (const [index, [first, second]] of byIndex) {
    if (second) {
      throw new InputError(`Shard ${index}/${count} is repeated: ${first.path} and ${second.path}`);
    }
  }
  const missing = range(1, count).filter((index) => !byIndex.has(index));
  if (missing.length > 0) {
    throw new InputError(
      `A shard is missing: ${missing.map((index) => `${index}/${count}`).join(", ")}`,
    );
  }
  return {
    plan,
    shard: [1, 1],
    outcomes: inOrder(shards.flatMap(({ outcomes }) => outcomes), trialsOf(plan)),
  };
}
