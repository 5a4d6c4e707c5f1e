import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../lib/input_error.ts";
import { standalonePage } from "../folder/assets.ts";
import { portablePath } from "../folder/files.ts";
import { requireResults } from "../folder/stored_results.ts";
import { printable, variantName } from "../report/sheet_and_key.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { specId } from "../spec/definition.ts";
import { runChild, withChildren } from "../workers/child.ts";
import { findSpecs } from "../workers/find_specs.ts";
import { findBrowser, QUIET_FLAGS } from "./browser.ts";

interface PdfFlags {
  readonly from: string;
  readonly course?: string;
  readonly questionsOnly?: boolean;
  readonly out?: string;
  readonly browser?: string;
}

/** `assay pdf`: prints some or all of a report. False if what it printed has a failure. */
export async function pdfCommand(paths: string[], flags: PdfFlags): Promise<boolean> {
  const { from, course, questionsOnly, out = questionsOnly ? "questions.pdf" : "report.pdf" } =
    flags;
  if (!/\.pdf$/i.test(out) || (existsSync(out) && !statSync(out).isFile())) {
    throw new InputError(`--out must name a .pdf file, but is ${out}`);
  }
  let results = requireResults(from);
  // Named before any choice, so that a sheet and a key from one report always agree.
  const variant = variantName(results);
  if (paths.length > 0) results = ofSpecs(results, { paths, from });
  if (course !== undefined) results = ofCourse(results, course);

  const browser = findBrowser(flags.browser);
  const { format, path, data } = await printPdf(results, { out, questionsOnly, variant, browser });
  console.log(
    format === "pdf"
      ? `PDF: ${path}`
      : `Found no Chrome, Chromium or Edge. Name one with --browser, or open this page and print it: ${path}`,
  );
  if (data.length > 0) console.log(`Data to hand out with it:\n  ${data.join("\n  ")}`);
  const failed = results.filter((result) => !passed(result));
  if (failed.length > 0) {
    console.error(
      `Not verified, since they failed in ${from}: ${failed.map(({ id }) => id).join(", ")}`,
    );
  }
  return failed.length === 0;
}

function ofSpecs(
  results: readonly Result[],
  { paths, from }: { paths: string[]; from: string },
): Result[] {
  if (
    paths.some((path) =>
      portablePath(path) === portablePath(from) || existsSync(`${path}/answers.html`)
    )
  ) {
    throw new InputError("The paths choose specs. To print another report folder, use --from DIR.");
  }
  return findSpecs(paths).map((file) => {
    const result = results.find(({ id }) => id === specId(file));
    if (!result) throw new InputError(`${from} has no page for ${file}`);
    return result;
  });
}

function ofCourse(results: readonly Result[], course: string): Result[] {
  // So that "liege" finds "ULiège".
  const plain = (text = ""): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const chosen = results.filter(({ source }) =>
    source && plain(source.course).includes(plain(course))
  );
  if (chosen.length > 0) return chosen;
  const courses = new Set(results.flatMap(({ source }) => source?.course ?? []));
  throw new InputError(
    `No course matches "${course}". The courses are:\n  ${[...courses].join("\n  ")}`,
  );
}

/** What {@linkcode printPdf} takes. */
export interface PrintOptions {
  /** Where the PDF goes. */
  readonly out: string;
  /** Prints the settings and questions, and nothing that could tell an answer. */
  readonly questionsOnly?: boolean;
  /** The name that the sheet and its key share. */
  readonly variant?: string;
  /** The path of a Chromium. */
  readonly browser?: string;
}

/** What {@linkcode printPdf} wrote. */
export interface Printed {
  /** "html" if there was no browser: the user opens that page and prints it. */
  readonly format: "pdf" | "html";
  /** The file: `out`, or a name beside it that ends in `.print.html`. */
  readonly path: string;
  /** The CSV files that the sheet names, which are written beside it. */
  readonly data: readonly string[];
}

const TIME_LIMIT_SECONDS = 300;

/** Prints results with a Chromium. Without one, writes a print-ready page that stands alone. */
export async function printPdf(
  results: readonly Result[],
  { out, questionsOnly, variant, browser }: PrintOptions,
): Promise<Printed> {
  const stem = basename(out).replace(/\.pdf$/i, "");
  const { page, files } = printable(results, { questionsOnly, variant, stem, hasLinks: !browser });
  const folder = dirname(resolve(out));
  const path = browser ? out : `${out.replace(/\.pdf$/i, "")}.print.html`;
  await Deno.mkdir(folder, { recursive: true });
  // Beside the target, so that the last step is a rename, and a confined browser can reach it.
  const scratch = await Deno.makeTempDir({ dir: folder, prefix: "assay-print-" });
  try {
    const source = join(scratch, "page.html");
    await Deno.writeTextFile(source, standalonePage(page));
    const printed = browser ? await print(browser, source) : source;
    for (const [name, text] of files) await Deno.writeTextFile(join(scratch, name), text);
    for (const name of files.keys()) await Deno.rename(join(scratch, name), join(folder, name));
    await Deno.rename(printed, path);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
  const data = [...files.keys()].map((name) => join(dirname(out), name));
  return { format: browser ? "pdf" : "html", path, data };
}

async function print(browser: string, source: string): Promise<string> {
  const target = `${source}.pdf`;
  const command = [
    browser,
    "--headless",
    ...QUIET_FLAGS,
    // Chromium refuses to start its sandbox as root. Everyone else keeps the protection.
    ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
    `--user-data-dir=${join(dirname(source), "profile")}`,
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
    `--print-to-pdf=${target}`,
    pathToFileURL(source).href,
  ];
  const { success, err } = await withChildren((signal) =>
    runChild(command, { signal, seconds: TIME_LIMIT_SECONDS })
  );
  if (success && existsSync(target)) return target;
  const lastWords = err.trim().split("\n").slice(-3).join("\n");
  throw new InputError(
    `Cannot print: ${browser} failed, or took over ${TIME_LIMIT_SECONDS} s\n${lastWords}`.trim(),
  );
}
