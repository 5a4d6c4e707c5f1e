// What running a spec needs from Deno: the test that it registers, and guards against a spec that
// would end the process or outlive its verdict. Other hosts load this file and use none of it.
import { describeFailure } from "../claims/describe_failure.ts";
import type { PartResult, Result } from "../result/result.ts";
import { claimsOf, isFailure, partPassed, passed } from "../result/verdicts.ts";
import { assertResultSnapshot, snapshotLines } from "../snapshot/assert_result_snapshot.ts";
import { bareError } from "../snapshot/stored_snapshot.ts";
import type { Definition, RunOptions } from "./definition.ts";
import { type PendingPart, type StartedRun, startRun } from "./run.ts";

/** The argument, after `deno test … --`, that names a folder for the tests to leave results in. */
export const STAGE_FLAG = "--stage";
/** The argument that lets a test pass with a changed snapshot, which the caller will store. */
export const ACCEPT_FLAG = "--accept";

/** What a spec's test hands to the command line. */
export interface Staged {
  readonly result: Result;
  /** False too when a claim failed and the snapshot was not looked at. */
  readonly matchesSnapshot: boolean;
  /** The text to store, only if every part passed. */
  readonly snapshot?: string;
}

// Outside a test's own body, `deno test` counts an exit with code 0 as a pass.
if (/\/specs\/.*[._]test\.[jt]s$/.test(globalThis.Deno?.mainModule ?? "")) forbidExit();

/** Makes a spec that would end the process throw instead. */
export function forbidExit(): void {
  const exit = (): never => {
    throw new Error("A spec cannot exit the process: its claims would go unchecked");
  };
  for (const host of [Deno, globalThis.process]) Object.assign(host, { exit });
}

/** Like `run`, but work that a spec puts off until later fails it. `perform` must run the part. */
export async function runGuarded(
  definition: Definition,
  options: RunOptions,
  perform: (part: PendingPart, result: Result) => unknown = (part) => part.run(),
): Promise<StartedRun> {
  const waiting = (): number =>
    globalThis.process.getActiveResourcesInfo().filter((kind) => /Timeout|Immediate/.test(kind))
      .length;
  const started = startRun(definition, options, { waiting });
  for (const part of started.pending) await perform(part, started.result);
  // A claim in a promise's callback comes about now, and must do so before the result counts.
  await new Promise((resolve) => setTimeout(resolve));
  return started;
}

/** Under `deno test`, adds a test with a step for each part, then one for the snapshot. */
export function registerTest(definition: Definition): void {
  // Outside `deno test`, Deno ignores the call; outside Deno there is nothing to call.
  globalThis.Deno?.test(definition.id, async (test) => {
    const { result, cause } = await runGuarded(
      definition,
      {},
      ({ id, title, run }, result) =>
        test.step(`${id}: ${title}`, async (step) => {
          const { part, cause } = run();
          for (const name of skipsOf(part)) await step.step({ name, ignore: true, fn() {} });
          if (!partPassed(part)) throw bareError(describePart(part, result), cause);
        }),
    );
    let matchesSnapshot = false;
    // An ignored step keeps its stored snapshot, so `-u` cannot accept a broken formula.
    await test.step({
      name: "snapshot",
      ignore: !passed(result),
      async fn(step) {
        try {
          await assertResultSnapshot(step, result);
          matchesSnapshot = true;
        } catch (error) {
          if (!Deno.args.includes(ACCEPT_FLAG)) throw error;
        }
      },
    });
    const snapshot = passed(result) ? (await snapshotLines(result)).join("\n") : undefined;
    stage({ result, matchesSnapshot, snapshot });
    if (result.error !== undefined) throw bareError(result.error, cause);
  });
}

/** Why a part failed, and how to see it again. */
export function describePart(part: PartResult, { seed, replay }: Result): string {
  const failures = claimsOf(part).filter(({ verdict }) => isFailure(verdict)).map(describeFailure);
  return [...failures, part.error, `Seed ${seed}. To see it again, on a page: ${replay}`]
    .filter(Boolean).join("\n");
}

function skipsOf(part: PartResult): string[] {
  return claimsOf(part).flatMap(({ statement, checks }) =>
    checks.filter(({ verdict }) => verdict === "skipped")
      .map(({ label, reason }) => `skipped: ${statement}${label ? `, ${label}` : ""} (${reason})`)
  );
}

/** Does nothing in a bare run, which has no leave to write. */
function stage(staged: Staged): void {
  const flag = Deno.args.indexOf(STAGE_FLAG);
  if (flag < 0) return;
  const path = `${Deno.args[flag + 1]}/${crypto.randomUUID()}.json`;
  Deno.writeTextFileSync(path, JSON.stringify(staged));
}

/** The whole text of a spec's snapshot file, as Deno writes it. Other tests' entries stay. */
export function snapshotFile(id: string, snapshot: string, oldFile = ""): string {
  const quoted = (text: string): string => `\`${text.replace(/[\\`$]/g, "\\$&")}\``;
  const text = snapshot.includes("\n") ? `\n${snapshot}\n` : snapshot;
  const entries = oldFile.replaceAll("\r\n", "\n")
    .match(/^snapshot\[`(?:[^`\\]|\\.)*`\] = `(?:[^`\\]|\\.)*`;$/gm) ?? [];
  return [
    "export const snapshot = {};",
    `snapshot[${quoted(`${id} > snapshot 1`)}] = ${quoted(text)};`,
    ...entries.filter((entry) => !/^.* > snapshot 1`\]/.test(entry)),
  ].join("\n\n") + "\n";
}
