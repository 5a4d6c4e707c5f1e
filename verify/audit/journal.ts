// An audit file is JSON Lines: a heading, then one line for each finished run.
import { appendFileSync, existsSync, statSync } from "node:fs";
import type { GenericSchema } from "valibot";
import { InputError } from "../../lib/input_error.ts";
import { range } from "../../lib/statistics/sequences.ts";
import { readText } from "../folder/files.ts";
import { AUDIT_HEADING, auditRun, parseStored } from "../folder/formats.ts";
import { replaceFile } from "../folder/write_folder.ts";
import type { Outcome } from "./outcome.ts";
import { firstDifference, keyOf, type Plan, type Shard, type Trial, trialsOf } from "./plan.ts";

export interface Journal {
  readonly plan: Plan;
  readonly shard: Shard;
  readonly outcomes: readonly Outcome[];
}

export function readJournal(path: string): Journal {
  // What follows the last line break is a line that a kill cut short.
  const [first = "", ...lines] = readText(path).split("\n").slice(0, -1);
  if (!/"kind": *"audit"/.test(first)) throw new InputError(`${path} is not an audit file`);
  function read<Value>(text: string, schema: GenericSchema<Value>, line: number): Value {
    const { value, fault } = parseStored(text, schema, path);
    if (!value) throw new InputError(`${path} is damaged at line ${line}: ${fault}`);
    return value;
  }
  const { plan, shard } = read(first, AUDIT_HEADING, 1), run = auditRun(plan.alpha);
  const outcomes = lines.flatMap((line, i) => line.trim() ? read(line, run, i + 2) : []);
  return { plan, shard, outcomes };
}

/** The runs that an earlier go at the same audit left in `path`. Any other file is refused. */
export function earlierOutcomes(
  path: string,
  { plan, shard }: Omit<Journal, "outcomes">,
): readonly Outcome[] {
  if (!existsSync(path) || statSync(path).size === 0) return [];
  const earlier = readJournal(path);
  const difference = firstDifference(earlier.plan, plan) ??
    (`${earlier.shard}` === `${shard}` ? undefined : "the shard");
  if (difference) {
    throw new InputError(
      `${path} holds another audit, which differs in ${difference}. Choose another file.`,
    );
  }
  return earlier.outcomes;
}

export function writeJournal(path: string, { plan, shard, outcomes }: Journal): void {
  const lines = [{ format: 1, kind: "audit", plan, shard }, ...outcomes].map((line) =>
    `${JSON.stringify(line)}\n`
  );
  replaceFile(path, lines.join(""));
}

export function appendOutcome(path: string, outcome: Outcome): void {
  appendFileSync(path, `${JSON.stringify(outcome)}\n`);
}

/** The outcomes in the order of `trials`, whatever order the workers finished in. */
export function inOrder(outcomes: readonly Outcome[], trials: readonly Trial[]): Outcome[] {
  const byKey = new Map(outcomes.map((outcome) => [keyOf(outcome), outcome]));
  return trials.flatMap((trial) => byKey.get(keyOf(trial)) ?? []);
}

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
