import assert from "node:assert/strict";
import { BARE_RESULT, passage } from "../../tests/support/hostile_result.ts";
import type { Block, Result } from "../result/result.ts";
import { markup } from "./markup.ts";
import { renderReport } from "./render_report.ts";
import { printable, variantName } from "./sheet_and_key.ts";

const ask = passage("question")`What is it?`;
const value = (name: string, headline = true): Block => ({
  kind: "value",
  name,
  value: 7,
  headline,
});
const part = (id: string, ...blocks: Block[]) => ({ id, title: "Title", blocks });
const RESULT: Result = {
  ...BARE_RESULT,
  id: "3_chapter/4_spec",
  seed: 2028,
  params: { rho: 0.6 },
  parts: [
    part("a", ask, value("Marked"), value("Aside", false), {
      kind: "sheetData",
      name: "points",
      caption: "The points.",
      columns: ["x"],
      rows: [[0.5]],
    }),
    part("b", ask, passage("conclusion")`In words.`),
    part("c", ask, value("Unmarked", false)),
    part("d", value("Never asked"), passage("conclusion")`Never asked.`),
    { ...part("e", ask, value("Doubtful")), error: "It threw" },
  ],
};
const words = (html: string) => html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
const print = (questionsOnly: boolean, results = [RESULT]) =>
  printable(results, { questionsOnly, stem: "sheet", hasLinks: true });
const textOf = (questionsOnly: boolean) => markup`${print(questionsOnly).page.body}`.source;

Deno.test("The key answers each part that the sheet asks, and no other", () => {
  const key = words(renderReport([RESULT]).get("answers.html")!);
  assert.match(
    key,
    /\(a\) Marked 7 \(b\) In words\. \(c\) Unmarked 7 \(e\) part failed: not verified Doubtful 7/,
  );
  assert.deepEqual(key.match(/\([a-e]\)/g), words(textOf(true)).match(/\([a-e]\)/g));
});

Deno.test("The sheet and the key share a name, which follows the seed and the parameters", () => {
  const name = variantName([RESULT]);
  assert.match(name, /^Variant 2028-[\dA-F]{4}$/);
  assert.match(words(textOf(true)), new RegExp(`^ Questions ${name}`));
  assert.match(words(textOf(false)), new RegExp(`^ Answer key and worked solutions ${name}`));
  assert.notEqual(variantName([{ ...RESULT, params: { rho: 0.5 } }]), name);
  assert.equal(variantName([RESULT, BARE_RESULT]), variantName([BARE_RESULT, RESULT]));
});

Deno.test("The sheet links its data, and no file overwrites another", () => {
  assert.deepEqual([...print(true).files], [["sheet-3.4-points.csv", "x\n0.5\n"]]);
  assert.match(textOf(true), /<a href="sheet-3.4-points.csv"/);
  assert.equal(print(true, [RESULT, { ...RESULT, id: "3_other/4_spec" }]).files.size, 2);
});
