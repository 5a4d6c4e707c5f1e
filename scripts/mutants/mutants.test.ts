import assert from "node:assert/strict";
import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import { coinSpec, expect, newProject } from "../../tests/support/project.ts";
import { mutate, mutationsOf, withProbes } from "./mutations.ts";

const evaluate = (code, reached) => new Function("reached", `return ${code}`)(reached);

Deno.test("each mutant changes one operator, and keeps the order of the others", () => {
  const source = "2 * 3 ** 2 - -Math.min(1, 4)";
  assert.deepEqual(
    mutationsOf(source).map((each) => [each.change, evaluate(mutate(source, each))]),
    [["- to +", 17], ["* to /", 2 / 9 + 1], ["** to *", 13], ["- dropped", 17], [
      "Math.min to Math.max",
      22,
    ]],
  );
});

Deno.test("figures, texts, types and a claim's resolution are left alone", () => {
  const source = `type Sign = -1 | 1;
    figure("f" + n, { layers: [a + b] });
    const name = "n = " + n;
    claim.mean("m", { resolution: a / 10, theory: a / 2 });`;
  assert.deepEqual(mutationsOf(source).map(({ line, isInClaim }) => [line, isInClaim]), [[
    4,
    true,
  ]]);
});

Deno.test("probes change no value, and tell which places were reached", () => {
  const source = "1 + 2 < 4 ? 2 * 3 + 1 : 5 - 1", reached = [0, 0, 0, 0, 0];
  const probes = mutationsOf(source).map((each, id) => ({ ...each, id }));
  assert.equal(evaluate(withProbes(source, probes), reached), 7);
  assert.deepEqual(reached, [1, 1, 1, 1, 0]);
});

Deno.test("the tool tells a catch from a survivor, noise and a hang, and works on a copy", async () => {
  using project = await newProject();
  for (const name of globSync("{*.ts,*.json,deno.lock,lib,verify,scripts}")) {
    cpSync(name, join(project.root, name), { recursive: true });
  }
  const extra = `value("Unguarded", twice(p), { headline: true });
    value("Noisy", { estimate: p + 0.1, standardError: 0.1 }, { headline: true });
    while (p === 2);`;
  const spec = `import { twice } from "./support.ts";\n${coinSpec({ theory: "0.7 - 0.2", extra })}`;
  project.write("specs/coin.test.ts", spec);
  project.write(
    "specs/support.ts",
    "export const twice = (x) => 2 * x;\nexport const unused = (x) => x + 1;",
  );
  const before = project.contents("specs");
  expect(
    await project.deno("task", "mutants", "specs", "--jobs", "1"),
    1,
    /SURVIVED specs.support\.ts:1 +\* to \/ in `2 \* x`\n.*"Unguarded": 1 -> 4/,
    /noise +specs.coin\.test\.ts:\d+ +\+ to -/,
    /Tried 4 of 5 mutants/,
    / 1 ran out of time/,
    /1 of 2 failed a claim/,
  );
  assert.deepEqual(project.contents("specs"), before);
});
