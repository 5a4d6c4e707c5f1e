import assert from "node:assert/strict";
import { cpSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { parameter, resolveParameters } from "../spec/parameter.ts";
import { readJournal } from "./journal.ts";
import { keyOf, trialsOf } from "./plan.ts";
import { endsOf, settingsOf } from "./settings.ts";
import { summarise } from "./summarise.ts";

const PLAN = { specs: ["a"], firstSeed: 1, seeds: 100, alpha: 0.05, power: false, code: "" };

/** An audit of one claim, which is refuted on the first `failures` seeds. */
function audit(failures, { alpha = PLAN.alpha, ...plan } = {}) {
  const outcomes = trialsOf({ ...PLAN, ...plan }).map((trial, i) => ({
    ...trial,
    replay: `replay ${trial.seed}`,
    errors: [],
    claims: [{ statement: "C", verdict: i < failures ? "refuted" : "confirmed", alpha, draws: 1 }],
  }));
  return summarise({ plan: { ...PLAN, ...plan }, shard: [1, 1], outcomes });
}

Deno.test("an audit allows the failures that chance explains, and no more", () => {
  // SciPy: binom.ppf(1 - 5e-4, 100, 0.05) is 13.
  assert.deepEqual([audit(13).holds, audit(14).holds], [true, false]);
  assert.match(audit(1).text, /1 of 100 runs, where chance allows 13\n +refuted: replay 1/);
  assert.equal(audit(1, { alpha: 0 }).holds, false);
  assert.equal(audit(1, { settings: { a: [{ p: 1 }] } }).holds, false);
});

Deno.test("the shards share out every run once", () => {
  const small = fc.integer({ min: 1, max: 6 });
  fc.assert(
    fc.property(
      fc.array(small, { minLength: 1 }),
      small,
      small,
      fc.boolean(),
      (sizes, seeds, shards, power) => {
        const specs = sizes.map((_, i) => `${i}`);
        const settings = power ? undefined : Object.fromEntries(
          sizes.map((size, i) => [i, Array.from({ length: size }, (_, p) => ({ p }))]),
        );
        const plan = { ...PLAN, specs, seeds, power, settings }, whole = trialsOf(plan).map(keyOf);
        const shared = Array.from({ length: shards }, (_, i) => trialsOf(plan, [i + 1, shards]));
        assert.deepEqual(shared.flat().map(keyOf).sort(), whole.sort());
        const each = power ? 3 * sizes.length : sizes.reduce((a, b) => a + b);
        assert.equal(new Set(whole).size, seeds * each);
      },
    ),
    { seed: 1 },
  );
});

Deno.test("the ends of a range are its limits, or near those that it excludes", () => {
  assert.deepEqual(endsOf(parameter.number(0.5, { above: 0, atMost: 1 })), [0.001, 1]);
  assert.deepEqual(endsOf(parameter.integer(5, { above: 0, below: 10 })), [1, 9]);
  assert.deepEqual(endsOf(parameter.number(2, { atLeast: 1 })), [1, 22]);
});

Deno.test("every setting is one that the spec allows", () => {
  const size = fc.double({ min: 1e-6, max: 1e6, noNaN: true });
  const rule = fc.tuple(
    fc.constantFrom("number", "integer", "list"),
    fc.integer({ min: -50, max: 50 }),
    fc.tuple(fc.constantFrom("above", "atLeast", "none"), size),
    fc.tuple(fc.constantFrom("below", "atMost", "none"), size),
  ).map(([type, value, [low, under], [high, over]]) =>
    parameter[type](type === "list" ? [value] : value, {
      [low]: value - under,
      [high]: value + over,
    })
  );
  fc.assert(
    fc.property(rule, rule, fc.nat(), (a, b, seed) => {
      const settings = settingsOf({ id: "s", params: { a, b } }, { count: 5, seed });
      assert.ok(settings.length >= 9);
      for (const setting of settings) resolveParameters({ a, b }, setting);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a damaged audit file is refused, with the line and the fault", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "assay-"));
  const path = join(folder.path, "audit.jsonl");
  cpSync("tests/fixtures/0.1.0/shard-1.jsonl", path);
  assert.equal(readJournal(path).outcomes.length, 3);
  const text = readFileSync(path, "utf8");
  for (
    const [from, to, message] of [
      ['"confirmed"', '"confirmd"', /line 2: claims\.0\.verdict: .*confirmd/],
      ['"errors":[],', "", /line 2: errors is missing/],
      ['"alpha":0.000001,"draws"', '"alpha":1,"draws"', /line 2: claims\.0\.alpha/],
      ['"seeds":2', '"seeds":0', /line 1: plan\.seeds/],
      ['"format":1', '"format":2', /needs a newer version/],
    ]
  ) {
    writeFileSync(path, text.replace(from, to));
    assert.throws(() => readJournal(path), { name: "InputError", message });
  }
});
