import { hash } from "node:crypto";
import { InputError } from "../../lib/input_error.ts";
import {
  appendOutcome,
  earlierOutcomes,
  inOrder,
  type Journal,
  mergeShards,
  writeJournal,
} from "../audit/journal.ts";
import { type Outcome, outcomeOf } from "../audit/outcome.ts";
import { codeDigest, keyOf, type Shard, trialsOf } from "../audit/plan.ts";
import { endsOf, settingsOf } from "../audit/settings.ts";
import { summarise } from "../audit/summarise.ts";
import { withLock } from "../folder/write_folder.ts";
import type { Definition } from "../spec/definition.ts";
import { replayCommand } from "../spec/replay_command.ts";
import { loadSpecs } from "../workers/find_specs.ts";
import { runInWorkers } from "../workers/run_in_workers.ts";

interface AuditFlags {
  readonly seeds?: number;
  readonly firstSeed: number;
  readonly alpha: number;
  readonly power?: boolean;
  readonly vary?: number;
  readonly shard?: Shard;
  readonly out?: string;
  readonly jobs?: number;
}

/** `assay audit`: reruns the specs on fresh seeds. True if the claims keep their promises. */
export async function auditCommand(paths: string[], flags: AuditFlags): Promise<boolean> {
  const { firstSeed, alpha, power = false, vary, shard = [1, 1], jobs } = flags;
  const seeds = flags.seeds ?? (power || vary !== undefined ? 1 : undefined);
  if (seeds === undefined) {
    throw new InputError("Say how many seeds to try, as in --seeds 100, or use --power or --vary.");
  }
  const definitions = await loadSpecs(paths), specs = definitions.map(({ path }) => path);
  const settings = vary === undefined ? undefined : Object.fromEntries(
    definitions.map((each) => [each.path, settingsOf(each, { count: vary, seed: firstSeed })]),
  );
  const plan = { specs, firstSeed, seeds, alpha, power, code: await codeDigest(specs), settings };
  if (settings) definitions.forEach(warnOfMissingLimits);
  // Named after the plan, so that the same command finds its file and no other does.
  const out = flags.out ??
    `.assay/audit-${hash("sha256", JSON.stringify(plan)).slice(0, 8)}-${shard.join("-of-")}.jsonl`;

  return await withLock(out, async () => {
    const trials = trialsOf(plan, shard), outcomes = [...earlierOutcomes(out, { plan, shard })];
    const done = new Set(outcomes.map(keyOf));
    console.error(
      `Auditing ${trials.length} runs into ${out}${
        done.size > 0 ? `, which already holds ${done.size} of the ${trials.length} runs` : ""
      }`,
    );
    writeJournal(out, { plan, shard, outcomes });
    const tasks = trials.filter((trial) => !done.has(keyOf(trial)))
      .map((trial) => ({
        ...trial,
        options: { seed: trial.seed, shift: trial.shift, params: trial.params, alpha },
      }));
    function record(outcome: Outcome): void {
      outcomes.push(outcome);
      appendOutcome(out, outcome);
    }
    await runInWorkers(tasks, {
      jobs,
      onResult: (result, trial) => record(outcomeOf(result, trial)),
      onError({ message }, { options, ...trial }): void {
        const replay = replayCommand(definitions[specs.indexOf(trial.path)], options);
        record({ ...trial, replay, errors: [message], claims: [] });
      },
    });
    const journal = { plan, shard, outcomes: inOrder(outcomes, trials) };
    writeJournal(out, journal);
    return announce(journal);
  });
}

function warnOfMissingLimits({ path, params }: Definition): void {
  for (const [name, rule] of Object.entries(params)) {
    if ((rule.above ?? rule.atLeast) === undefined || (rule.below ?? rule.atMost) === undefined) {
      const [low, high] = endsOf(rule);
      console.error(`${path}: "${name}" lacks a limit, so it is tried from ${low} to ${high}`);
    }
  }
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
