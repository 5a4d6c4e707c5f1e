import { existsSync, statSync } from "node:fs";
import { InputError } from "../../lib/input_error.ts";
import { portablePath } from "../folder/files.ts";
import { requireResults } from "../folder/stored_results.ts";
import { findBrowser } from "./browser.ts";
import { printPdf } from "./print_pdf.ts";
import { variantName } from "../report/sheet_and_key.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { specId } from "../spec/definition.ts";
import { findSpecs } from "../workers/find_specs.ts";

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
