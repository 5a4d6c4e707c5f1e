import assert from "node:assert/strict";
import { passed } from "../result/verdicts.ts";
import { locate } from "./definition.ts";
import { lazy } from "./experiment.ts";
import { parameter } from "./parameter.ts";
import { run } from "./run.ts";

const runBody = (write, options) =>
  run({ ...locate("file:///specs/1_a_b/c.test.ts"), title: "T", params: {}, write }, options);
const runPart = (body, options) =>
  runBody((page) => page.part("a", "A", () => body(page)), options).parts[0];
const trivial = (claim, statement = "One") => claim.equals(statement, { actual: 1, theory: 1 });

Deno.test("nothing passes in silence", () => {
  assert.match(runBody(() => {}).error, /no part/);
  assert.match(runBody(({ claim }) => trivial(claim)).error, /Put it in a part/);
  assert.match(runPart(({ value }) => value("x", 1)).error, /no claim/);
  assert.match(
    runPart(({ claim }) => [trivial(claim), trivial(claim)]).error,
    /Duplicate name.*claim "One"/,
  );
  assert.match(runPart(({ random }) => [random("r"), random("r")]).error, /Duplicate name/);
  assert.match(
    runBody((page) => [1, 2].forEach(() => page.part("a", "A", () => {}))).error,
    /Duplicate name.*part "a"/,
  );
  assert.match(runPart(async ({ claim }) => trivial(await claim)).error, /never awaited/);
  assert.match(runPart(({ value }) => value("x", NaN)).error, /NaN/);
  assert.match(
    runPart(({ table }) => table("t", { caption: "C", rows: [{ x: undefined }] })).error,
    /undefined/,
  );
  assert.match(
    runPart(({ table }) => table("../t", { caption: "C", rows: [{ x: 1 }] })).error,
    /name a file/,
  );
  assert.match(runPart(({ prose }) => prose`So ${2}^2$ is four.`).error, /unbalanced \$/);
});

Deno.test("a part that throws fails alone", () => {
  const result = runBody((page) => {
    page.part("a", "A", () => assert.fail("boom"));
    page.part("b", "B", () => trivial(page.claim));
  });
  assert.match(result.parts[0].error, /boom/);
  assert.equal(result.parts[1].blocks[0].verdict, "confirmed");
  assert.ok(!passed(result));
});

Deno.test("a claim's numbers depend on the seed and on its own name only", () => {
  const last = (statements, seed) =>
    runPart(({ claim }) => {
      for (const statement of statements) {
        claim.probability(statement, {
          theory: 0.5,
          resolution: 0.05,
          trial: (rng) => rng.bernoulli(),
        });
      }
    }, { seed }).blocks.at(-1).checks;
  assert.deepEqual(last(["x"], 1), last(["y", "x"], 1));
  assert.notDeepEqual(last(["x"], 1), last(["x"], 2));
  assert.notDeepEqual(last(["x"], 1), last(["y"], 1));
});

Deno.test("an experiment's outcomes are made once and shared", () => {
  let made = 0;
  const { error } = runPart(({ experiment, claim }) => {
    const runs = experiment("runs", () => made++), draw = runs.sampler((outcome) => 10 * outcome);
    claim.equals("Shared", {
      actual: [...runs.take(2), draw(), draw(), draw(), made],
      theory: [0, 1, 0, 10, 20, 3],
    });
  });
  assert.deepEqual([error, made], [undefined, 3]);
});

Deno.test("prose is raw and dedented, and numbers survive JSON", () => {
  const { blocks } = JSON.parse(JSON.stringify(runPart(({ prose, value, claim }) => {
    prose`
      $\nu = ${2.123456789e-30}$ costs \$1,
      says \`${"<b>"}\`.`;
    [Infinity, -0, 6.4e-14, 1844440, 0.1 + 0.2].forEach((number, i) => value(`v${i}`, number));
    [0.140625 - 3e-17, 0.140625 + 3e-17].forEach((tie, i) => value(`tie${i}`, tie, { digits: 5 }));
    claim.skip("Other", "no reason to");
  })));
  assert.deepEqual([blocks[0].template, blocks[0].values], [[
    "$\\nu = ",
    "$ costs \\$1,\nsays `",
    "`.",
  ], [2.12346e-30, "<b>"]]);
  assert.deepEqual(blocks.slice(1, 8).map(({ value }) => value), [
    "Infinity",
    0,
    6.4e-14,
    1844440,
    0.3,
    0.14063,
    0.14063,
  ]);
  assert.deepEqual([blocks[8].verdict, blocks[8].reason], ["skipped", "no reason to"]);
});

Deno.test("lazy work is done once, and its error fails only the parts that need it", () => {
  let calls = 0;
  const good = lazy(() => ++calls), bad = lazy(() => assert.fail(`boom ${++calls}`));
  const { parts } = runBody((page) =>
    [good, bad, good, bad].forEach((work, i) =>
      page.part(`${i}`, "A", () => page.claim.equals(`${i}`, { actual: work(), theory: 1 }))
    )
  );
  assert.deepEqual(parts.map(({ error }) => error?.match(/boom \d/)[0]), [
    undefined,
    "boom 2",
    undefined,
    "boom 2",
  ]);
});

Deno.test("listings, a sheet's data and the standard errors in prose are recorded", () => {
  const data = { caption: "C", rows: [{ x: 1 }] };
  const { blocks, error } = runPart(({ listing, sheetData, table, prose }) => {
    listing({ trivial }, { caption: "C" });
    sheetData("d", data);
    prose`${1} and ${{ estimate: 2, standardError: 0.123 }}`;
    table("d", data);
  });
  assert.deepEqual(
    [blocks[0].functions, blocks[1].rows, blocks[2].standardErrors],
    [["trivial"], [[1]], [null, 0.12]],
  );
  assert.match(error, /Duplicate name/);
  assert.match(runPart(({ listing }) => listing(trivial, data)).error, /functions by name/);
});

Deno.test("what a reader decides is noted once", () => {
  const write = (_page, _params, file) => ["A.", "B.", "A."].forEach((s) => file.onDecision(s));
  const definition = { ...locate("file:///specs/c.test.ts"), params: {}, takesData: true, write };
  assert.deepEqual(run(definition, { data: { name: "f.csv" } }).dataNotes, ["A.", "B."]);
});

Deno.test("a spec that has lost its address is refused, and runs the same once it has its id", () => {
  const body = (page) => page.part("a", "A", () => page.value("x", page.random("r").uniform()));
  const place = (url) => ({ ...locate(url), title: "T", params: {}, write: body });
  assert.throws(() => run(place("")), /lost the id/);
  const { parts } = run(place("file:///specs/a/b.test.ts"));
  assert.deepEqual(run({ ...place(""), id: "a/b" }).parts, parts);
});

Deno.test("a result records what a variant may change, as JSON can hold it", () => {
  const params = { n: parameter.integer(3, { atLeast: 1, atMost: Infinity }) };
  const { declared } = run({ id: "a", path: "a", params, takesData: false, write() {} });
  assert.deepEqual(declared.params, { n: { type: "integer", default: 3, atLeast: 1 } });
});
