import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { filesBelow, readText } from "../folder/files.ts";
import { STAGING } from "../folder/write_folder.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { specId } from "../spec/definition.ts";
import { STAGE_FLAG, type Staged } from "../spec/deno_adapter.ts";
import { runChild, withChildren } from "../workers/child.ts";
import { inParallel, type Lane } from "../workers/in_parallel.ts";
import { snapshotOf } from "./leftovers.ts";
import { outcomeLine, statusLine } from "./outcome_line.ts";

/** A spec whose file passed `deno test` as a whole. */
export interface Verified {
  readonly file: string;
  readonly result: Result;
  /** In an update: the text of its snapshot, if that is new or has changed. */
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

/** The test has leave to write only to a scratch folder, and an update's snapshot goes there too. */
async function testInScratch(
  file: string,
  options: { update: boolean; signal: AbortSignal; lane: Lane; isAfresh?: boolean },
): Promise<TestRun> {
  const { update, signal, lane, isAfresh } = options, id = specId(file);
  // A relative path, since Deno would cut one that holds a comma.
  const scratch = join(STAGING, basename(mkdtempSync(join(STAGING, "test-"))));
  // Deno keeps a snapshot beside the file that it was given, so this one stands in for the spec.
  const standIn = join(scratch, basename(file)), copy = snapshotOf(standIn);
  const old = existsSync(snapshotOf(file)) ? readText(snapshotOf(file)) : undefined;
  if (update) {
    mkdirSync(dirname(copy));
    writeFileSync(standIn, `import ${JSON.stringify(pathToFileURL(file).href)};`);
    if (old !== undefined && !isAfresh) writeFileSync(copy, old);
  }
  const run = await runChild([
    ...[DENO, "test", "--no-check", "--no-prompt", "--sanitize-ops", `--allow-write=${scratch}`],
    ...update ? ["--update-snapshots", standIn] : [file],
    ...["--", STAGE_FLAG, scratch],
  ], {
    signal,
    onOutput(out): void {
      const step = out.slice(-500).match(/\n {2}(.+: .+) \.\.\.$/)?.[1];
      if (step) lane.show(`${id}, part ${step}`);
    },
  });
  // Deno will not update a snapshot file that a merge has left unreadable.
  if (update && !isAfresh && run.out.includes("Corrupt snapshot")) {
    return testInScratch(file, { ...options, isAfresh: true });
  }
  const result = filesBelow(scratch).filter((name) => name.endsWith(".json"))
    .map((name) => (JSON.parse(readText(join(scratch, name))) as Staged).result)
    .find((result) => result.id === id);
  const snapshot = existsSync(copy) ? readText(copy) : old;
  return { ...run, result, snapshot: snapshot === old ? undefined : snapshot };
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
