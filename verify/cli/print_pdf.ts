import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { standalonePage } from "../folder/assets.ts";
import { printable } from "../report/sheet_and_key.ts";
import { runChild, withChildren } from "../workers/child.ts";
import { QUIET_FLAGS } from "./browser.ts";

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
