import assert from "node:assert/strict";
import { BARE_RESULT, HOSTILE_RESULT, passage } from "../../tests/support/hostile_result.ts";
import { renderReport } from "./render_report.ts";

const report = renderReport([HOSTILE_RESULT, BARE_RESULT]);
const page = (path: string) => report.get(path) as string;

Deno.test("renderReport() gives a page a spec, a CSV a table and an SVG a figure", () => {
  assert.deepEqual([...report.keys()].filter((path) => !path.startsWith("assets/")).sort(), [
    "answers.html",
    "claims.html",
    "deep/er/a #1?/cells #1.csv",
    "deep/er/a #1?/index.html",
    "deep/er/a #1?/picture #1.svg",
    "deep/er/a #1?/picture #1@phone.svg",
    "errata.html",
    "index.html",
    "mine/index.html",
    "print.html",
    "questions.html",
    "sheet.html",
  ]);
});

Deno.test("renderReport() gives the same bytes in whatever order the results come", () => {
  assert.deepEqual(renderReport([BARE_RESULT, structuredClone(HOSTILE_RESULT)]), report);
});

Deno.test("renderReport() keeps a user's text as text", () => {
  for (const [path, contents] of report) {
    if (!/\.(html|svg)$/.test(path)) continue;
    assert.doesNotMatch(String(contents).replace(/<head>.*<\/head>/s, ""), /<script|<i>/, path);
  }
  assert.match(page("deep/er/a #1?/index.html"), /&lt;script&gt;<\/th><th scope="col">\$x\$</);
});

Deno.test("The front page links to what failed or was skipped, and adds up the error rates", () => {
  const targets = [...page("index.html").matchAll(/<li>.*?index.html#(.*?)"/g)].map(([, id]) => id);
  assert.deepEqual(targets.slice(1), [2, 3, 4].map((claim) => `part-b.ii-claim-${claim}`));
  assert.match(page("index.html"), /at most <strong>.*3\u2009×\u200910<sup>−6/);
});

Deno.test("The answer key marks a value from a failed part, and errata are gathered", () => {
  assert.match(page("answers.html"), /part failed.*0\.1235/s);
  assert.match(page("errata.html"), /The sheet has/);
});

Deno.test("A part reads in order, and a failed one disowns its conclusion", () => {
  const order = />question<.*>derivation<.*>evidence<.*0\.1235.*>conclusion .*not borne out/s;
  assert.match(page("deep/er/a #1?/index.html"), order);
});

Deno.test("Chapters are ordered by number", () => {
  const results = ["10_z/1_a", "2_y/1_a"].map((id) => ({ ...BARE_RESULT, id, chapter: id }));
  assert.match(renderReport(results).get("index.html") as string, /2\.1<.*10\.1</s);
});

Deno.test("renderReport() refuses bad maths, and a path out of the folder", () => {
  const parts = [{ id: "b", title: "", blocks: [passage("question")`$x^$`] }];
  assert.throws(() => renderReport([{ ...BARE_RESULT, parts }]), /Cannot typeset mine, part b/);
  assert.throws(() => renderReport([{ ...BARE_RESULT, id: "../up" }]), { name: "InputError" });
});
