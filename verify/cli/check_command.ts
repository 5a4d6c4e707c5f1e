import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { join as shellJoin } from "shlex";
import { InputError } from "../../lib/input_error.ts";
import { judge, loadTask } from "../check/judge.ts";
import { languageOf, LANGUAGES, starter } from "../check/languages.ts";
import { describeFailure } from "../claims/describe_failure.ts";
import { portablePath } from "../folder/files.ts";
import { reportFiles } from "../folder/report_files.ts";
import { refuseForeignFiles, withLock, writeFolder } from "../folder/write_folder.ts";
import { scriptPath, STATIC } from "../live/controls.ts";
import { tableCsv } from "../report/table.ts";
import type { ClaimBlock, Result } from "../result/result.ts";
import { claimsOf, fittingRival, isFailure, passed } from "../result/verdicts.ts";
import { MISTAKE, type Task } from "../spec/task.ts";
import { TASKS } from "../tasks/mod.ts";
import { withChildren } from "../workers/child.ts";
import { inParallel } from "../workers/in_parallel.ts";
import { ARTIFACTS, realPath, requireOutFolder } from "./out_folder.ts";
import { statusLine } from "./outcome_line.ts";

const MARKS = "marks.csv";
const BOOK = fileURLToPath(new URL(`../../${ARTIFACTS}`, import.meta.url));

interface CheckFlags {
  readonly starter?: string;
  readonly out: string;
  readonly timeout: number;
  readonly jobs?: number;
}

/** `assay check`: judges each file, and writes its page and its mark. True if all are right. */
export async function checkCommand(
  taskName: string | undefined,
  given: string[],
  flags: CheckFlags,
): Promise<boolean> {
  if (taskName === undefined && flags.starter === undefined) return listTasks();
  if (taskName === undefined) throw new InputError("Name the task: assay check ridge --starter py");
  const task = await loadTask(taskName), { out } = flags;
  if (flags.starter !== undefined) return printStarter(task, flags.starter, given);
  const files = requireFiles(given, taskName), ids = pageIds(task, files);
  requireOutFolder(out);
  refuseForeignFiles(out, [MARKS]);

  const lesson = lessonOf(task), outcomes = new Map<string, Result | InputError>();
  await withChildren((signal) =>
    inParallel(files, flags.jobs, async (file, lane) => {
      lane.show(file);
      const id = ids.get(file)!, link = lesson && linkFrom(join(realPath(out), id), lesson);
      const settings = { name: task.name, seconds: flags.timeout, signal };
      const judged = await judge({ task: taskName, file, link }, settings).catch((error) => {
        if (error instanceof InputError) return error;
        throw error;
      });
      signal.throwIfAborted();
      const replay = shellJoin(["deno", "task", "assay", "check", taskName, file]);
      const outcome = judged instanceof InputError
        ? judged
        : { ...judged, id, title: file, replay };
      outcomes.set(file, outcome);
      const faults = faultsOf(outcome), isWrong = faults.length > 0 && !(outcome instanceof Error);
      const advice = isWrong && lesson ? [`The page that teaches it: ${lesson}`] : [];
      lane.print(statusLine(faults.length === 0, file, [...faults, ...advice]));
    })
  );

  const results = [...outcomes.values()].filter((each): each is Result => !(each instanceof Error));
  const scripts = results.map(({ id }) =>
    [scriptPath(id), `${STATIC}it checks a file that is not part of it.`] as const
  );
  const marks = tableCsv({
    name: MARKS,
    caption: "",
    columns: ["file", "verdict", "mark", "mistake", "cause", "page"],
    rows: files.map((file) => markOf(file, outcomes.get(file)!)),
  });
  const unchecked = [...outcomes.values()].filter((outcome) => outcome instanceof Error);
  if (results.length > 0) {
    const written = new Map([...reportFiles(results, new Map(scripts)), [MARKS, marks]]);
    await withLock(out, () => writeFolder(out, written));
    const right = results.filter(passed).length;
    console.log(
      files.length === 1
        ? `Page: ${join(out, results[0].id, "index.html")}`
        : `${right} of ${files.length} are right. Marks: ${join(out, MARKS)}\n` +
          `Report: ${join(out, "index.html")}`,
    );
  }
  if (unchecked.length > 0) {
    throw new InputError(
      `${unchecked.length} of ${files.length} not checked. ${unchecked[0].message}`,
    );
  }
  return results.every(passed);
}

function listTasks(): boolean {
  for (const { name, arguments: given, returns } of TASKS) {
    console.log(`${name}(${Object.keys(given).join(", ")})\n    returns ${returns[1]}`);
  }
  console.log(
    "\nTo start:  assay check ridge --starter py > ridge.py\nTo check:  assay check ridge ridge.py",
  );
  return true;
}

function printStarter(task: Task, language: string, files: readonly string[]): boolean {
  if (!Object.hasOwn(LANGUAGES, language)) {
    throw new InputError(`--starter takes py, r or ts, not ${language}`);
  }
  if (files.length > 0) {
    throw new InputError(`--starter only prints. To save it, add: > ${files[0]}`);
  }
  console.log(starter(task, LANGUAGES[language]));
  return true;
}

function requireFiles(given: readonly string[], task: string): string[] {
  if (given.length === 0) {
    throw new InputError(
      `Name a file to check. For one to fill in: assay check ${task} --starter py`,
    );
  }
  for (const file of given) {
    const entry = statSync(file, { throwIfNoEntry: false });
    if (!entry) throw new InputError(`There is no file ${file}`);
    if (!entry.isFile()) {
      throw new InputError(`${file} is a folder: name its files, as in ${file}/*.py`);
    }
    languageOf(file);
  }
  return given.filter((file, i) =>
    given.findIndex((other) => resolve(other) === resolve(file)) === i
  );
}

/** A folder for each file's page, although many students' files have one name. */
function pageIds({ name }: Task, files: readonly string[]): Map<string, string> {
  return new Map(files.map((file, i) => {
    const plain = basename(file).replace(/[^\w-]+/g, "_").slice(0, 60);
    return [file, `${name}/${files.length > 1 ? `${i + 1}_` : ""}${plain}`];
  }));
}

/** The address of a task's lesson: on the web, in this project's report, or in Assay's own. */
function lessonOf({ lesson }: Task): string | undefined {
  if (lesson === undefined || /^https?:/.test(lesson)) return lesson;
  const page = [ARTIFACTS, BOOK].map((book) => resolve(book, lesson, "index.html")).find(
    existsSync,
  );
  return page && pathToFileURL(page).href;
}

function linkFrom(folder: string, address: string): string {
  return address.startsWith("file:") ? portablePath(fileURLToPath(address), folder) : address;
}

/** Each thing that went wrong, for the terminal. */
function faultsOf(outcome: Result | InputError): string[] {
  if (outcome instanceof Error) return [`Not checked. ${outcome.message}`];
  const failed = outcome.parts.flatMap(claimsOf).filter(({ verdict }) => isFailure(verdict));
  return [
    ...failed.map(describeFault),
    ...[outcome, ...outcome.parts].flatMap(({ error }) => error ?? []),
  ];
}

/** A student needs the cause, and not the figures of the method that found it. */
function describeFault(claim: ClaimBlock): string {
  const [check] = claim.checks, [rival] = fittingRival(check) ?? [];
  if (claim.checks.length > 1 || !check.reason) return describeFailure(claim);
  if (check.theory === undefined) return check.reason;
  return `Not borne out: ${claim.statement}.\nIn ${check.draws} draws, ${check.reason}.` +
    (rival ? `\nThis fits a known mistake: ${rival}.` : "");
}

function markOf(file: string, outcome: Result | InputError): (string | number | null)[] {
  const cause = faultsOf(outcome).join(" ").replace(/\s+/g, " ");
  if (outcome instanceof Error) return [file, "not checked", null, null, cause, null];
  const [mistake = null] = outcome.parts.flatMap(({ blocks }) => blocks).flatMap((block) =>
    block.kind === "value" && block.name === MISTAKE
      ? [block.value]
      : block.kind === "claim" && isFailure(block.verdict)
      ? block.checks.flatMap((check) => fittingRival(check)?.[0] ?? [])
      : []
  );
  const isRight = passed(outcome);
  return [file, isRight ? "right" : "wrong", +isRight, mistake, cause, `${outcome.id}/index.html`];
}
