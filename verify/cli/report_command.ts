import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import { reportFiles, withCode } from "../folder/report_files.ts";
import { readResults } from "../folder/stored_results.ts";
import { withLock } from "../folder/with_lock.ts";
import { removeFile, STAGING, writeFolder } from "../folder/write_folder.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { specId } from "../spec/definition.ts";
import { findSpecs, SPECS } from "../workers/find_specs.ts";
import { filesOf, orphanedSnapshots, snapshotOf } from "./leftovers.ts";
import { ARTIFACTS } from "./out_folder.ts";
import { runTests, type TestRun } from "./run_tests.ts";

/** `assay report` and `assay update`: tests the specs, then rebuilds artifacts/. True if all is well. */
export function reportCommand(paths: string[], { update }: { update: boolean }): Promise<boolean> {
  const files = findSpecs(paths), book = findSpecs([]);
  const outsider = files.find((file) => !book.includes(file));
  if (outsider) {
    throw new InputError(`${outsider} is not in ${SPECS}/. For a report on it, use \`assay run\`.`);
  }

  return withLock(ARTIFACTS, async () => {
    const { succeeded, staged } = await (update ? testAndAccept(files) : runTests(files));
    const fresh = files.flatMap((file) => {
      const outcome = staged.get(specId(file));
      return outcome?.matchesSnapshot ? [withCode(outcome.result, file)] : [];
    });
    const failed = files.filter((file) => !staged.get(specId(file))?.matchesSnapshot);
    for (const file of failed.filter((file) => !staged.has(specId(file)))) {
      console.error(
        `${file} gave no result: it needs to load, and to \`export default spec(import.meta, …)\``,
      );
    }
    // A test can also fail after its result was staged, and then nothing says which spec to doubt.
    if (!succeeded && failed.length === 0) return false;

    const stored = readResults(ARTIFACTS).results,
      isWhole = paths.length === 0 && failed.length === 0;
    const deleted = stored.filter(({ id }) => !book.some((file) => specId(file) === id));
    const prunes = update && isWhole;
    const kept = stored.filter((old) =>
      !fresh.some(({ id }) => id === old.id) && !(prunes && deleted.includes(old))
    );
    if (fresh.length > 0) publish([...kept, ...fresh], stored);
    if (prunes) orphanedSnapshots().forEach(removeFile);

    if (failed.length > 0) {
      console.error(`These failed, so their pages stay as they were:\n  ${failed.join("\n  ")}`);
    }
    const leftovers = isWhole && !update
      ? [...deleted.map(({ id }) => `${ARTIFACTS}/${id}/`), ...orphanedSnapshots()]
      : [];
    if (leftovers.length > 0) {
      console.error(
        `These belong to no spec. To remove them, run \`deno task update\`:\n  ${
          leftovers.join("\n  ")
        }`,
      );
    }
    return failed.length === 0 && leftovers.length === 0;
  });
}

/** One broken formula can move many specs' numbers, so none is accepted unless every claim holds. */
async function testAndAccept(files: readonly string[]): Promise<TestRun> {
  const first = await runTests(files);
  const outcomes = files.map((file) => first.staged.get(specId(file)));
  if (!outcomes.every((outcome) => outcome && passed(outcome.result))) {
    console.error("No snapshot was updated, since a spec failed.");
    return first;
  }
  const changed = files.filter((_, i) => !outcomes[i]!.matchesSnapshot);
  if (changed.length === 0) return first;
  console.log(`Every claim holds. Accepting the new numbers of:\n  ${changed.join("\n  ")}`);
  // Deno will not update a snapshot file that a kill or a merge has left unreadable.
  for (const file of changed) rmSync(snapshotOf(file), { force: true });
  const second = await runTests(changed, ["--update-snapshots"]);
  return { succeeded: second.succeeded, staged: new Map([...first.staged, ...second.staged]) };
}

function publish(results: readonly Result[], stored: readonly Result[]): void {
  // Staged beside artifacts/, so that a kill leaves no partial file inside it.
  writeFolder(ARTIFACTS, reportFiles(results), {
    staging: STAGING,
    alsoOurs: stored.flatMap(filesOf),
  });
  console.log(`Report: ${resolve(ARTIFACTS, "index.html")}`);
}
