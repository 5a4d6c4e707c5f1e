// An audit file is JSON Lines: a heading, then one line for each finished run.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import { parseOrNothing } from "../folder/stored_results.ts";
import type { Outcome } from "./outcome.ts";
import { firstDifference, keyOf, type Plan, type Shard, type Trial } from "./plan.ts";

export interface Journal {
  readonly plan: Plan;
  readonly shard: Shard;
  readonly outcomes: readonly Outcome[];
}

export function readJournal(path: string): Journal {
  // What follows the last line break is a line that a kill cut short.
  const [heading, ...outcomes] = readFileSync(path, "utf8").split("\n").slice(0, -1).map(
    parseOrNothing,
  );
  if (heading?.kind !== "audit" || !heading.plan) {
    throw new InputError(`${path} is not an audit file`);
  }
  if (heading.format !== 1) {
    throw new InputError(
      `${path} has format ${heading.format}, which needs a newer version of Assay`,
    );
  }
  const damaged = outcomes.findIndex((outcome) => !Array.isArray(outcome?.claims));
  if (damaged >= 0) throw new InputError(`${path} is damaged at line ${damaged + 2}`);
  return { plan: heading.plan, shard: heading.shard, outcomes };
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
  mkdirSync(dirname(path), { recursive: true });
  const lines = [{ format: 1, kind: "audit", plan, shard }, ...outcomes].map((line) =>
    `${JSON.stringify(line)}\n`
  );
  writeFileSync(`${path}.partial`, lines.join(""));
  renameSync(`${path}.partial`, path);
}

export function appendOutcome(path: string, outcome: Outcome): void {
  appendFileSync(path, `${JSON.stringify(outcome)}\n`);
}

/** The outcomes in the order of `trials`, whatever order the workers finished in. */
export function inOrder(outcomes: readonly Outcome[], trials: readonly Trial[]): Outcome[] {
  const byKey = new Map(outcomes.map((outcome) => [keyOf(outcome), outcome]));
  return trials.flatMap((trial) => byKey.get(keyOf(trial)) ?? []);
}
