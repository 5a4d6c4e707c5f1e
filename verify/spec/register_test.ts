import { bareError } from "../bare_error.ts";
import { partPassed, passed } from "../result/verdicts.ts";
import { assertText } from "../snapshot/assert_text.ts";
import { snapshotText } from "../snapshot/snapshot_text.ts";
import type { Definition } from "./definition.ts";
import { describePart } from "./describe_part.ts";
import { startRun } from "./run.ts";
import { stageResult } from "./stage.ts";

/** The adapter from a spec to `deno test`: a step for each part, then one for the snapshot. */
export function registerTest(definition: Definition): void {
  // Outside `deno test`, Deno ignores the call; outside Deno there is nothing to call.
  globalThis.Deno?.test(definition.id, async (test) => {
    const { result, pending, cause } = startRun(definition, {});
    for (const { id, title, run } of pending) {
      await test.step(`${id}: ${title}`, () => {
        const { part, cause } = run();
        if (!partPassed(part)) throw bareError(describePart(part, result), cause);
      });
    }
    if (result.error !== undefined) {
      stageResult({ result, matchesSnapshot: false });
      throw bareError(result.error, cause);
    }
    // An ignored step keeps its stored snapshot, so `-u` cannot accept a broken formula.
    const matchesSnapshot = await test.step({
      name: "snapshot",
      ignore: !passed(result),
      fn: async (step) =>
        assertText(step, { text: await snapshotText(result), accept: "deno task update" }),
    });
    stageResult({ result, matchesSnapshot });
  });
}
