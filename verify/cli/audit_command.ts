import { hash } from "node:crypto";
import { InputError } from "../../lib/input_error.ts";
import {
  appendOutcome,
  earlierOutcomes,
  inOrder,
  type Journal,
  writeJournal,
} from "../audit/journal.ts";
import { mergeShards } from "../audit/merge_shards.ts";
import { outcomeOf } from "../audit/outcome.ts";
import { codeDigest, keyOf, type Shard, trialsOf } from "../audit/plan.ts";
import { summarise } from "../audit/summarise.ts";
import { withLock } from "../folder/with_lock.ts";
import { loadSpecs } from "../workers/find_specs.ts";
import { runInWorkers } from "../workers/run_in_workers.ts";

interface AuditFlags {
  readonly seeds?: number;
  readonly firstSeed: number;
  readonly alpha: number;
  readonly power?: boolean;
  readonly shard?: Shard;
  readonly out?: string;
  readonly jobs?: number;
}

/** `assay audit`: reruns the specs on fresh seeds. True if the claims keep their promises. */
export async function auditCommand(paths: string[], flags: AuditFlags): Promise<boolean> {
  const { firstSeed, alpha, power = false, seeds = power ? 1 : undefined, shard = [1, 1], jobs } =
    flags;
  if (seeds === undefined) {
    throw new InputError("Say how many seeds to try, as in --seeds 100, or use --power.");
  }
  const specs = (await loadSpecs(paths)).map(({ path }) => path);
  const plan = { specs, firstSeed, seeds, alpha, power, code: await codeDigest(specs) };
  // Named after the plan, so that the same command finds its file and no other does.
  const out = flags.out ??
    `.assay/audit-${hash("sha256", JSON.stringify(plan)).slice(0, 8)}-${shard.join("-of-")}.jsonl`;

  return await withLock(out, async () => {
    const trials = trialsOf(plan, shard), outcomes = [...earlierOutcomes(out, { plan, shard })];
    const done = new Set(outcomes.map(keyOf));
    console.error(
      `Auditing into ${out}${
        done.size > 0 ? `, which already holds ${done.size} of the ${trials.length} runs` : ""
      }`,
    );
    writeJournal(out, { plan, shard, outcomes });
    const tasks = trials.filter((trial) => !done.has(keyOf(trial)))
      .map((trial) => ({ ...trial, options: { seed: trial.seed, shift: trial.shift, alpha } }));
    await runInWorkers(tasks, {
      jobs,
      onResult(result, trial): void {
        outcomes.push(outcomeOf(result, trial));
        appendOutcome(out, outcomes.at(-1)!);
      },
    });
    const journal = { plan, shard, outcomes: inOrder(outcomes, trials) };
    writeJournal(out, journal);
    return announce(journal);
  });
}

/** `assay merge`: joins the shards of an audit. */
export async function mergeCommand(paths: string[], { out }: { out?: string }): Promise<boolean> {
  const journal = mergeShards(paths);
  if (out !== undefined) {
    await withLock(out, () => {
      // Only for its refusal to replace a file that holds something else.
      earlierOutcomes(out, journal);
      writeJournal(out, journal);
    });
  }
  return announce(journal);
}

function announce(journal: Journal): boolean {
  const { text, holds } = summarise(journal);
  console.log(text);
  return holds;
}
