import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { bookOf } from "../report/book.ts";
import { runChild, withChildren } from "../workers/child.ts";
import { QUIET_FLAGS } from "./browser.ts";
import { Links } from "../report/links.ts";
import { standalonePage } from "../report/page.ts";
import { printPage } from "../report/pages/print_page.ts";
import { questionSheet } from "../report/pages/question_sheet.ts";

/** What {@linkcode printPdf} takes. */
export interface PrintOptions {
  /** Where the PDF goes. */
  readonly out: string;
  /** Prints the settings and questions, and nothing that could tell an answer. */
  readonly questionsOnly?: boolean;
  /** The path of a Chromium. */
  readonly browser?: string;
}

/** What {@linkcode printPdf} wrote. */
export interface Printed {
  /** "html" if there was no browser: the user opens that page and prints it. */
  readonly format: "pdf" | "html";
  /** The file: `out`, or a name beside it that ends in `.print.html`. */
  readonly path: string;
}

const TIME_LIMIT_SECONDS = 300;

/** Prints results with a Chromium. Without one, writes a print-ready page that stands alone. */
export async function printPdf(
  results: readonly Result[],
  { out, questionsOnly, browser }: PrintOptions,
): Promise<Printed> {
  const book = bookOf(results);
  const page = standalonePage(
    questionsOnly ? questionSheet(book) : printPage(book, new Links(undefined, { isPrint: true })),
  );
  const folder = dirname(resolve(out));
  const path = browser ? out : `${out.replace(/\.pdf$/i, "")}.print.html`;
  await Deno.mkdir(folder, { recursive: true });
  // Beside the target, so that the last step is a rename, and a confined browser can reach it.
  const scratch = await Deno.makeTempDir({ dir: folder, prefix: "assay-print-" });
  try {
    const source = join(scratch, "page.html");
    await Deno.writeTextFile(source, page);
    await Deno.rename(browser ? await print(browser, source) : source, path);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
  return { format: browser ? "pdf" : "html", path };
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
