import { join } from "node:path";
import { reportFiles, withCode } from "../folder/report_files.ts";
import { withLock, writeFolder } from "../folder/write_folder.ts";
import { bundleScripts } from "../live/bundle.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { loadSpecs } from "../workers/find_specs.ts";
import { runInWorkers } from "../workers/run_in_workers.ts";
import { requireOutFolder } from "./out_folder.ts";
import { outcomeLine } from "./outcome_line.ts";
import { type VariantFlags, variantTasks } from "./variant_tasks.ts";

/** `assay run`: a variant, with a whole report of its own. True if every claim holds. */
export async function runCommand(
  paths: string[],
  flags: VariantFlags & { out: string; jobs?: number },
): Promise<boolean> {
  const specs = await loadSpecs(paths), tasks = variantTasks(specs, flags);
  requireOutFolder(flags.out);
  const results: Result[] = [], bundling = bundleScripts(specs);
  await runInWorkers(tasks, {
    jobs: flags.jobs,
    onResult(result, { path }): string {
      results.push(withCode(result, path));
      return outcomeLine(result);
    },
  });
  const files = reportFiles(results, await bundling);
  await withLock(flags.out, () => writeFolder(flags.out, files));
  console.log(`Report: ${join(flags.out, "index.html")}`);
  return results.every(passed);
}
