import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { filesBelow, readText } from "../folder/files.ts";
import { STAGING } from "../folder/write_folder.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { specId } from "../spec/definition.ts";
import { ACCEPT_FLAG, STAGE_FLAG, type Staged } from "../spec/deno_adapter.ts";
import { runChild, withChildren } from "../workers/child.ts";
import { inParallel, type Lane } from "../workers/in_parallel.ts";
import { outcomeLine, statusLine } from "./outcome_line.ts";

/** A spec whose file passed `deno test` as a whole. */
export interface Verified {
  readonly file: string;
  readonly result: Result;
  /** In an update: the lines of its snapshot, if they are new or have changed. */
  readonly snapshot?: string;
}

/** What one run of `deno test` printed and left behind. */
interface TestRun extends Partial<Verified> {
  readonly success: boolean;
  readonly out: string;
  readonly err: string;
}

const DENO = Deno.execPath();

/**
 * Runs each spec under a `deno test` of its own, so that a fault is laid on the right one, and
 * prints how it fared. Gives back those that passed. The caller holds the lock on the baseline.
 */
export async function runTests(
  files: readonly string[],
  { update, jobs }: { update: boolean; jobs?: number },
): Promise<Verified[]> {
  const verified: Verified[] = [];
  mkdirSync(STAGING, { recursive: true });
  try {
    await withChildren(async (signal) => {
      const check = (files: readonly string[]): Promise<TestRun> =>
        runChild([DENO, "check", "--quiet", ...files], { signal });
      // One type check serves all, unless it fails.
      const allTypes = check(files).catch(() => undefined);
      await inParallel(files, jobs, async (file, lane) => {
        lane.show(specId(file));
        const test = await testInScratch(file, { update, signal, lane });
        const types = (await allTypes)?.success ? undefined : await check([file]);
        const run = types?.success === false ? types : test;
        lane.print(describe(file, run));
        if (run.success && run.result) {
          verified.push({ file, result: run.result, snapshot: run.snapshot });
        }
      });
    });
  } finally {
    rmSync(STAGING, { recursive: true, force: true });
  }
  return files.flatMap((file) => verified.filter((each) => each.file === file));
}

/** The test has leave to write only its result, to a scratch folder. It never stores a snapshot. */
async function testInScratch(
  file: string,
  { update, signal, lane }: { update: boolean; signal: AbortSignal; lane: Lane },
): Promise<TestRun> {
  // A relative path, since Deno would cut one that holds a comma.
  const scratch = join(STAGING, basename(mkdtempSync(join(STAGING, "test-")))), id = specId(file);
  const run = await runChild([
    ...[DENO, "test", "--no-check", "--no-prompt", "--sanitize-ops", `--allow-write=${scratch}`],
    ...[file, "--", STAGE_FLAG, scratch, ...update ? [ACCEPT_FLAG] : []],
  ], {
    signal,
    onOutput(out): void {
      const step = out.slice(-500).match(/\n {2}(\S.*: .+) \.\.\.$/)?.[1];
      if (step) lane.show(`${id}, part ${step}`);
    },
  });
  const staged = filesBelow(scratch).filter((name) => name.endsWith(".json"))
    .map((name): Staged => JSON.parse(readText(join(scratch, name))))
    .find(({ result }) => result.id === id);
  const snapshot = staged?.matchesSnapshot ? undefined : staged?.snapshot;
  return { ...run, result: staged?.result, snapshot };
}

function describe(file: string, { success, result, out, err }: TestRun): string {
  const printed = [...out.matchAll(/^-+ (?:[\w-]+ )?output -+\n([^]*?)^-+ .*output end -+$/gm)]
    .map(([, text]) => text).join("");
  if (result && success === passed(result)) return printed + outcomeLine(result);
  const cause = success
    ? "It gave no result. A spec needs `export default spec(import.meta, …)`, and must not exit."
    : out.match(/^ ERRORS $([^]*)^ FAILURES $/m)?.[1] ?? out + err;
  return printed + statusLine(false, file, [cause.trim() || "Its process was killed."]);
}
