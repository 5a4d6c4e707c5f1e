import assert from "node:assert/strict";
import { compareReports } from "./compare_reports.ts";
import { diffPage, diffText } from "./show_changes.ts";

const report = (blocks, fields = {}) => [
  {
    id: "s",
    seed: 1,
    alpha: 1e-6,
    params: {},
    setting: [],
    parts: [{ id: "a", blocks }],
    ...fields,
  },
];
const claim = (checks, verdict = "confirmed") => ({
  kind: "claim",
  statement: "C",
  verdict,
  checks,
});
const at = (label, theory, verdict = "confirmed") => ({ label, verdict, theory, estimate: theory });
const table = (rows) => ({ kind: "table", name: "t", columns: ["n", "kind", "error"], rows });
const value = (name, value, standardError) => ({ kind: "value", name, value, standardError });
const changes = (before, after) =>
  compareReports(report(before), report(after))
    .map(({ name, before, after }) => `${name}: ${before?.value} ${after?.value}`);

Deno.test("cases are matched by label, and a new one is no moved theory", () => {
  assert.deepEqual(
    changes([claim([at("n = 1", 1), at("n = 2", 2)])], [claim([at("n = 2", 2), at("n = 3", 3)])]),
    ["(a) C (n = 1): confirmed undefined", "(a) C (n = 3): undefined confirmed"],
  );
});

Deno.test("the pair that stands for a list is not compared with another of its pairs", () => {
  const exact = (
    theory,
    draws,
  ) => [claim([{ ...at("", theory), guarantee: "deterministic", draws }])];
  assert.deepEqual(changes(exact(1, 5), exact(2, 5)), []);
  assert.equal(changes(exact(1, 1), exact(2, 1))[0], "(a) C: theory: 1 2");
});

Deno.test("rows are matched and named by their labels, or by place if they have none", () => {
  assert.deepEqual(
    changes(
      [table([[10, "a", 0.5], [10, "b", 0.4]])],
      [table([[5, "a", 0.9], [10, "b", 0.3], [10, "a", 0.5]])],
    ),
    [
      "(a) table t, n = 10, kind = b: error: 0.4 0.3",
      "(a) table t, n = 5, kind = a: undefined present",
    ],
  );
  assert.deepEqual(
    changes([table([[1, "a", 1], [1, "a", 2]])], [table([[1, "a", 1], [1, "a", 3]])]),
    ["(a) table t, row 2: error: 2 3"],
  );
});

Deno.test("a number that only a sentence shows is compared too", () => {
  const prose = (x) => ({
    kind: "prose",
    role: "conclusion",
    template: ["It is ", "."],
    values: [x],
  });
  assert.deepEqual(changes([prose(1)], [prose(2)]), ['(a) conclusion "It is …": 1 2']);
});

Deno.test("verdicts come first, then the largest moves, and the rest is folded", () => {
  const noise = (x) => Array.from({ length: 100 }, (_, i) => value(`noise ${i}`, x, 1));
  const all = compareReports(
    report([...noise(0), value("<far>", 0, 1), value("plain", 1), claim([])]),
    report([...noise(1), value("<far>", -20, 1), value("plain", 2), claim([], "refuted")], {
      seed: 2,
    }),
  );
  const text = diffText(all), page = diffPage(all, { before: "a", after: "b" });
  assert.match(text, /^1 verdict changed\.\nOf 101 .*, 1 moved by 4 .*\n.*\nseed: 1 -> 2, in s\n/);
  assert.match(text, /C: confirmed -> refuted\n\n.*\n.*<far>: 0 -> -20 \(-14 standard errors\)/);
  assert.match(text, /and 96 more[^]*Other values:\n.*plain: 1 -> 2/);
  assert.match(page, /refuted[^]*&lt;far&gt;[^]*<summary>96 more changes[^]*noise 99/);
});

Deno.test("a spec or an error on one side only is a changed verdict", () => {
  for (const other of [[], report([], { error: "Oh" })]) {
    assert.match(diffText(compareReports(report([]), other)), /^1 verdict changed/);
  }
});
