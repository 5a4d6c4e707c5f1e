import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import { prepareStored, reportFiles, storedScripts, withCode } from "../folder/report_files.ts";
import { filesBelow, readText } from "../folder/files.ts";
import { readResults, RESULTS_FILE } from "../folder/stored_results.ts";
import {
  listedFiles,
  removeFile,
  replaceFile,
  STAGING,
  withLock,
  writeFolder,
} from "../folder/write_folder.ts";
import { bundleScripts, startBundling } from "../live/bundle.ts";
import { scriptPath } from "../live/controls.ts";
import { sectionFiles, sectionOf } from "../report/book.ts";
import type { Result } from "../result/result.ts";
import { specId } from "../spec/definition.ts";
import { snapshotFile } from "../spec/deno_adapter.ts";
import { findSpecs, SPECS } from "../workers/find_specs.ts";
import { ARTIFACTS } from "./out_folder.ts";
import { runTests, type Verified } from "./run_tests.ts";

/** `assay report` and `assay update`: tests the specs, then rebuilds artifacts/. True if all is well. */
export function reportCommand(
  paths: string[],
  { update, jobs }: { update: boolean; jobs?: number },
): Promise<boolean> {
  const files = findSpecs(paths), book = findSpecs([]), ids = book.map(specId);
  const outsider = files.find((file) => !book.includes(file));
  if (outsider) {
    throw new InputError(`${outsider} is not in ${SPECS}/. For a report on it, use \`assay run\`.`);
  }

  return withLock(ARTIFACTS, async () => {
    const { results: stored, damaged } = readResults(ARTIFACTS), listed = listedFiles(ARTIFACTS);
    const bundling = startBundling(files);
    const others = stored.filter(({ id }) => !files.some((file) => specId(file) === id));
    const [verified] = await Promise.all([
      runTests(files, { update, jobs }),
      // A page that cannot be made fails again below, unless it is about to be removed.
      prepareStored(ARTIFACTS, others).catch(() => {}),
    ]);
    const failed = files.filter((file) => !verified.some((each) => each.file === file));
    // One broken formula can move many specs' numbers, so none is accepted unless all have passed.
    const accepted = verified.filter(({ snapshot }) => failed.length === 0 || !snapshot);
    const fresh = accepted.map(({ result, file }) => withCode(result, file));

    const isWhole = paths.length === 0 && failed.length === 0, prunes = update && isWhole;
    const stays = (id: string): boolean =>
      !fresh.some((result) => result.id === id) && (!prunes || ids.includes(id));
    const broken = [...damaged.keys()]
      .filter((id) => ids.includes(id) || listed.includes(`${id}/${RESULTS_FILE}`));
    if (fresh.length > 0) {
      const kept = stored.filter(({ id }) => stays(id));
      const scripts = await bundleScripts(
        accepted.map(({ result, file }) => ({ ...result, path: file })),
        bundling,
      );
      // Rendered first, so that a page that cannot be made changes no snapshot.
      const pages = reportFiles(
        [...kept, ...fresh],
        new Map([...storedScripts(ARTIFACTS, kept), ...scripts]),
        paths.length > 0 ? ARTIFACTS : undefined,
      );
      storeSnapshots(accepted.filter(({ snapshot }) => snapshot));
      writeFolder(ARTIFACTS, pages, {
        // Beside artifacts/, so that a kill leaves no partial file inside it.
        staging: STAGING,
        alsoOurs: [...stored.flatMap(filesOf), ...broken.map((id) => `${id}/${RESULTS_FILE}`)],
        keeps: (name) => broken.includes(dirname(name)) && stays(dirname(name)),
      });
      console.log(`Report: ${resolve(ARTIFACTS, "index.html")}`);
    }
    if (prunes) orphanedSnapshots().forEach(removeFile);

    const gone = stored.filter(({ id }) => !ids.includes(id)).map(({ id }) =>
      `${ARTIFACTS}/${id}/`
    );
    const faults = [
      listing(
        `These failed, so their pages stay as they were${
          update ? ", and no snapshot was updated" : ""
        }`,
        failed,
      ),
      listing(
        "These pages are left alone, and are not in the contents until `deno task update` mends them",
        broken.filter(stays).map((id) => damaged.get(id)!),
      ),
      listing(
        "These belong to no spec. To remove them, run `deno task update`",
        isWhole && !update ? [...gone, ...orphanedSnapshots()] : [],
      ),
    ].flat();
    for (const fault of faults) console.error(fault);
    return faults.length === 0;
  });
}

function storeSnapshots(changed: readonly Verified[]): void {
  const paths = changed.map(({ file }) => snapshotOf(file));
  const news = [
    listing("Every claim holds. Accepting the new numbers of", paths.filter(existsSync)),
    listing("Stored for the first time", paths.filter((path) => !existsSync(path))),
  ];
  changed.forEach(({ result, snapshot }, i) => {
    const old = existsSync(paths[i]) ? readText(paths[i]) : "";
    replaceFile(paths[i], snapshotFile(result.id, snapshot!, old));
  });
  for (const text of news.flat()) console.log(text);
}

function listing(heading: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [[`${heading}:`, ...items].join("\n  ")];
}

/** Where Deno keeps the snapshot of a spec. */
function snapshotOf(spec: string): string {
  return join(dirname(spec), "__snapshots__", `${basename(spec)}.snap`);
}

/** Snapshots whose spec is gone. */
function orphanedSnapshots(): string[] {
  return filesBelow(SPECS).map((file) => `${SPECS}/${file}`).filter((path) => {
    const [, folder, spec] = path.match(/^(.*)\/__snapshots__\/([^/]+)\.snap$/) ?? [];
    return spec !== undefined && !existsSync(join(folder, spec));
  });
}

/** The files that a stored result stands for in its report. */
function filesOf(result: Result): string[] {
  const section = sectionOf(result), { id } = result;
  return [`${id}/${RESULTS_FILE}`, scriptPath(id), section.path, ...sectionFiles(section).keys()];
}
