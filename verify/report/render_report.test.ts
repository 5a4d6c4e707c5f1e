import assert from "node:assert/strict";
import { BARE_RESULT, HOSTILE_RESULT, passage } from "../../tests/support/hostile_result.ts";
import { requireResults } from "../folder/stored_results.ts";
import type { ClaimBlock, Result } from "../result/result.ts";
import { Links, sectionOf } from "./book.ts";
import { runRegions } from "./section.ts";
import { renderReport } from "./render_report.ts";

const report = renderReport([HOSTILE_RESULT, BARE_RESULT]);
const page = (path: string) => report.get(path) as string;

Deno.test("renderReport() gives a page a spec, a CSV a table and an SVG a figure", () => {
  assert.deepEqual([...report.keys()].filter((path) => !path.startsWith("assets/")).sort(), [
    "answers.html",
    "claims.html",
    "deep/er/a #1?/cells #1.csv",
    "deep/er/a #1?/given.csv",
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
  const order = />question<.*>answer .*0\.1235.*>derivation<.*>evidence<.*>conclusion .*not borne/s;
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

const words = (html: string) => html.replace(/<[^>]*>/g, "").replace(/\s+/g, " ");
const withClaim = (claim: Partial<ClaimBlock>): Result => ({
  ...BARE_RESULT,
  parts: [{
    id: "a",
    title: "A part",
    blocks: [
      passage("question")`Why?`,
      {
        kind: "claim",
        statement: "It holds",
        verdict: "confirmed",
        alpha: 0,
        checks: [],
        ...claim,
      },
    ],
  }],
});

Deno.test("A skipped case of a grid shows on every page that has verdicts", () => {
  const files = renderReport([withClaim({
    checks: [
      { label: "n = 1", verdict: "confirmed", guarantee: "deterministic" },
      { label: "n = 2", verdict: "skipped", reason: "n is even" },
    ],
  })]);
  for (const path of ["index.html", "mine/index.html", "answers.html", "print.html"]) {
    assert.match(words(files.get(path)!), /1 case skipped/, path);
  }
  assert.match(
    words(files.get("index.html")!),
    /Skipped in this run.*1 of 2 cases skipped.*It holds/,
  );
  assert.match(words(files.get("mine/index.html")!), /n = 2: n is even/);
});

Deno.test("A refuted claim says what was measured, its error and the rival that fits", () => {
  const files = renderReport([withClaim({
    verdict: "refuted",
    checks: [{
      verdict: "refuted",
      guarantee: "finite-sample",
      quantity: "mean",
      measures: "the squared error",
      theory: 0.5,
      estimate: 0.251234,
      standardError: 0.004,
      interval: [0.24, 0.26],
      resolution: 0.01,
      rivals: { "twice as much": 1, "one wedge": 0.25, "a speck": 3e-20 },
      notes: ["A rival was dropped."],
    }],
  })]);
  const text = words(files.get("mine/index.html")!);
  assert.match(
    text,
    /Measured: the squared error \(mean\).*0\.251 ± 0\.004.*A rival was dropped\./,
  );
  assert.match(text, /a speck \(3.×.10−20\)/);
  assert.match(text, /The draws fit one wedge \(0\.250\) instead/);
});

Deno.test("A page shows listings, links its data and says how a file was read", () => {
  const html = page("deep/er/a #1?/index.html");
  assert.match(words(html), /How the data were read &lt;script.*Listing 1\..*function fit\(\) \{/);
  assert.match(html, /href="[^"]*\/given.csv" download="given.csv"/);
  assert.equal(page("deep/er/a #1?/given.csv"), "<i>,y\n1,2\n");
});

Deno.test("No part is labelled (star) or (all)", () => {
  const parts = ["star", "all", "b.ii"].map((id) => ({ ...withClaim({}).parts[0], id }));
  const files = renderReport([{ ...BARE_RESULT, parts }]);
  assert.doesNotMatch([...files.values()].join(), /\((star|all)\)/);
  assert.match(words(files.get("mine/index.html")!), /★ A part.*\(b\.ii\) A part/);
});

Deno.test("The regions of a run are the built page's own, and a pending claim is not green", () => {
  const regionsOf = (result: Result) => {
    const section = sectionOf(result);
    return [...runRegions(section, new Links(section.path))];
  };
  for (const [id, { source }] of regionsOf(HOSTILE_RESULT)) {
    assert.ok(page("deep/er/a #1?/index.html").includes(source), id);
    assert.ok(source.slice(0, source.indexOf(">")).includes(`id="${id}"`), id);
  }
  const pending = regionsOf(withClaim({ verdict: "pending" as never }))
    .map(([, { source }]) => source).join();
  assert.match(words(pending), /1 being checked.*checking… It holds/);
  assert.doesNotMatch(pending, /confirmed|refuted/);
});

Deno.test("Results that release 0.1.0 stored still render", () => {
  const files = renderReport(requireResults("tests/fixtures/0.1.0/report"));
  assert.match(files.get("1_coins/1_heads/index.html")!, /class="claim confirmed"/);
});
