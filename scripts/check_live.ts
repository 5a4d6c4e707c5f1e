// Reruns every page of a report in a browser, from file://, and compares each result and its time
// with those of `run` in Deno. Usage: deno run -A scripts/check_live.ts [REPORT] [--firefox PATH]
import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
// Playwright, which the tests use, drives only its own build of Firefox.
import { launch } from "puppeteer-core";
import { findBrowser, QUIET_FLAGS } from "../verify/cli/browser.ts";
import { requireResults } from "../verify/folder/stored_results.ts";
import type { Definition } from "../verify/spec/definition.ts";
import { run } from "../verify/spec/run.ts";
import { loadSpec } from "../verify/workers/find_specs.ts";

const { values, positionals: [folder = "artifacts"] } = parseArgs({
  options: { firefox: { type: "string" } },
  allowPositionals: true,
});
await using browser = await launch({
  protocolTimeout: 600_000,
  ...values.firefox
    ? { browser: "firefox", executablePath: values.firefox }
    // As root, as in CI, Chromium cannot start its sandbox.
    : {
      executablePath: findBrowser(),
      args: [...QUIET_FLAGS, ...Deno.uid() === 0 ? ["--no-sandbox"] : []],
    },
});

const totals = { deno: 0, browser: 0 };
for (const { id, seed, code } of requireResults(folder)) {
  const definition = await loadSpec(`specs/${id}.test.ts`), params = moved(definition);
  const start = performance.now(), result = run(definition, { seed: seed + 1, params });
  const expected = JSON.parse(JSON.stringify({ ...result, code }));
  const inDeno = performance.now() - start;

  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, id, "index.html")).href);
  const [inBrowser, json] = await page.evaluate(rerun, { ...params, seed: seed + 1 });
  await page.close();
  totals.deno += inDeno;
  totals.browser += inBrowser;
  console.log(`${id}: ${Math.round(inDeno)} ms in Deno, ${Math.round(inBrowser)} ms on the page`);
  try {
    deepStrictEqual(JSON.parse(json), expected);
  } catch (error) {
    console.error((error as Error).message.slice(0, 2000));
    Deno.exitCode = 1;
  }
}
console.log(`In all, the pages took ${(totals.browser / totals.deno).toFixed(2)} times as long.`);

/** The first parameter that is a number, a little lower than in the book. */
function moved({ params }: Definition): Record<string, number> {
  const [name, rule] = Object.entries(params).find(([, { type }]) => type !== "list") ?? [];
  if (!name || !rule) return {};
  const value = Number(rule.default), step = (value - (rule.atLeast ?? rule.above ?? value)) / 8;
  return { [name]: rule.type === "integer" ? Math.floor(value - step) : value - step };
}

/** In the page: the time from typing the values to the last verdict, with loading, and the result. */
async function rerun(typed: Record<string, number>): Promise<[number, string]> {
  const start = performance.now();
  for (const [name, value] of Object.entries(typed)) {
    const box = document.querySelector<HTMLInputElement>(`input[name=${name}]`)!;
    box.value = String(value);
    box.dispatchEvent(new Event("input"));
  }
  while (document.querySelector("main")!.ariaBusy === "true") {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const { result = document.querySelector("#live [role=status]")!.textContent } = Reflect.get(
    globalThis,
    "assay",
  );
  return [performance.now() - start, JSON.stringify(result)];
}
