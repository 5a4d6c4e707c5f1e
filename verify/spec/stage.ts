import type { Result } from "../result/result.ts";

/** The argument, after `deno test … --`, that names a folder for the tests to leave results in. */
export const STAGE_FLAG = "--stage";

/** What a spec's test hands to the command line. */
export interface Staged {
  readonly result: Result;
  /** False too when a claim failed and the snapshot was not looked at. */
  readonly matchesSnapshot: boolean;
}

/** Does nothing in a bare run, which has no leave to write. */
export function stageResult(staged: Staged): void {
  const flag = Deno.args.indexOf(STAGE_FLAG);
  if (flag < 0) return;
  Deno.writeTextFileSync(
    `${Deno.args[flag + 1]}/${crypto.randomUUID()}.json`,
    JSON.stringify(staged),
  );
}
