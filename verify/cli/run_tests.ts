import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { STAGE_FLAG, type Staged } from "../spec/deno_adapter.ts";

/** What a run of `deno test` left behind. */
export interface TestRun {
  readonly succeeded: boolean;
  /** By the spec's id. A spec that crashed has no entry. */
  readonly staged: ReadonlyMap<string, Staged>;
}

/** Runs the specs under `deno test`, with leave to write only their results, to a scratch folder. */
export async function runTests(
  files: readonly string[],
  flags: readonly string[] = [],
): Promise<TestRun> {
  const stage = mkdtempSync(join(tmpdir(), "assay-stage-"));
  try {
    const args = [
      "test",
      "--parallel",
      "--no-prompt",
      `--allow-write=${stage}`,
      ...flags,
      ...files,
      "--",
      STAGE_FLAG,
      stage,
    ];
    const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
    const staged: Staged[] = readdirSync(stage).flatMap((name) =>
      JSON.parse(readFileSync(join(stage, name), "utf8"))
    );
    return { succeeded: success, staged: new Map(staged.map((each) => [each.result.id, each])) };
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
