import type { Random } from "../../lib/random/random.ts";

/** One sequence of independent outcomes, each computed once and only when it is needed. */
export interface Experiment<Outcome> {
  /** The first `count` outcomes. */
  take(count: number): Outcome[];
  /** A `draw` or `trial` for one claim: it reads the outcomes from the first on, through `pick`. */
  sampler<Picked>(pick: (outcome: Outcome) => Picked): () => Picked;
}

export function createExperiment<Outcome>(
  rng: Random,
  draw: (rng: Random) => Outcome,
): Experiment<Outcome> {
  const outcomes: Outcome[] = [];
  function outcome(index: number): Outcome {
    while (outcomes.length <= index) outcomes.push(draw(rng));
    return outcomes[index];
  }
  return {
    take: (count) => Array.from({ length: count }, (_, index) => outcome(index)),
    sampler<Picked>(pick: (outcome: Outcome) => Picked): () => Picked {
      let used = 0;
      return () => pick(outcome(used++));
    },
  };
}

/**
 * Costly work that several parts share. It is done at the first call, so the parts before that
 * show early, and if it throws, only the parts that need it fail.
 *
 * @example
 * ```ts
 * import { lazy, Random } from "@assay/assay";
 *
 * const draws = lazy(() => new Random(1).sample(1000, (rng) => rng.uniform()));
 * console.assert(draws() === draws());
 * ```
 */
export function lazy<Value>(compute: () => Value): () => Value {
  let outcome: { value: Value } | { error: unknown } | undefined;
  return () => {
    try {
      outcome ??= { value: compute() };
    } catch (error) {
      // A second try would find its streams already used, and give other numbers or another error.
      outcome = { error };
    }
    if ("error" in outcome) throw outcome.error;
    return outcome.value;
  };
}
