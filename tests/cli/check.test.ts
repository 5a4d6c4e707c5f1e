import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import Papa from "papaparse";
import { expect, newProject } from "../support/project.ts";
import { testWith } from "../support/tools.ts";

const solution = (name) => resolve("tests/fixtures/solutions", name);
const PLAIN = readFileSync(solution("plain.js"), "utf8");

const FOLD = "order.filter((_, i) => i % k === fold)", DRAW = "Math.floor(Math.random() * n)";
const BLOCK = (size, extra = "") => `order.slice(fold * ${size}, (fold + 1) * ${size}${extra})`;

// For each task: what is replaced, by what, and the name that the mistake must get.
const MISTAKES = {
  ridge: [
    ["? penalty", "? penalty * y.length", /multiplied by n/],
    ["? penalty", "? penalty / 2", /halved/],
    ["? penalty", "? 0", /ignored/],
    ["? penalty", "? penalty ** 2", /squared/],
    ["? penalty", "? Math.sqrt(penalty)", /square root/],
    ["i === j && i > 0", "i === j", /intercept is penalised/],
    ["i === j && i > 0", "i > 0 && j > 0", /every entry/],
    ["row[i] * row[j]", "i === j ? row[i] * row[j] : 0", /only the diagonal/],
    ["row.at(-1));", "row.at(-1)).slice(1);", /intercept is left out/],
  ],
  kernel_regression: [
    ["2 * bandwidth ** 2", "bandwidth ** 2", /2 is missing/],
    ["2 * bandwidth ** 2", "2 * bandwidth", /bandwidth is not squared/],
    ["(d ** 2)", "d", /distance is not squared/],
    ["-(d ** 2)", "(d ** 2)", /minus sign/],
    ["/ sum(weights)", "/ y.length", /not normalised/],
    ["value - query[j]", "j ? 0 : value - query[j]", /first feature/],
  ],
  holdout_size: [
    [
      "let chances",
      "return Math.ceil(Math.log(2 / failure_rate) / 2 / precision ** 2); let chances",
      /Hoeffding/,
    ],
    [
      "let chances",
      "return Math.ceil(0.25 / failure_rate / precision ** 2); let chances",
      /Chebyshev/,
    ],
    [
      "let chances",
      "return Math.ceil(({ 0.1: 1.64485, 0.05: 1.95996, 0.01: 2.57583 }[failure_rate] / 2 / precision) ** 2); let chances",
      /normal approx/,
    ],
    ["Math.abs(k / n - 0.5)", "k / n - 0.5", /one tail/],
    ["<= failure_rate", "<= 0.05", /ignored/],
    ["> precision", "> precision / 2", /whole width/],
  ],
  folds: [
    [FOLD, BLOCK("Math.floor(n / k)"), /left over/],
    [FOLD, BLOCK("Math.ceil(n / k)", " + 1"), /overlap/],
    [FOLD, BLOCK("Math.ceil(n / k)"), /empty|far from equal/],
    [FOLD, `${FOLD}.map((row) => row + 1)`, /start at 1, not at 0/],
    [FOLD, "order.filter((_, i) => i % k !== fold)", /swapped/],
    [FOLD, "upTo(n).sort(() => Math.random() - 0.5).slice(0, n / k)", /drawn independently/],
  ],
  cross_validate: [
    ["!test.includes(row)", "true", /leak/],
    [FOLD, BLOCK("Math.floor(n / k)"), /left over/],
    ["!test.includes(row)", "!test.includes(row) && row > 0", /dropped from the training set/],
    ["pick(y, train)", "y.slice(0, train.length)", /targets are not those/],
    ["mean(errors)", "Math.sqrt(mean(errors))", /root/],
    ["mean(errors)", "sum(errors)", /summed/],
    ["!test.includes(row)", "!pick(y, test).includes(y[row])", /dropped from the training set/],
    ["(predicted[i] - y[row]) ** 2", "Math.abs(predicted[i] - y[row])", /absolute/],
    [
      "const errors",
      "x = x.map(([a, b]) => [a / y.length, b]); const errors",
      /features are changed/,
    ],
  ],
  resample: [
    [`upTo(n).map(() => ${DRAW})`, "folds(n, 1)[0]", /without replacement/],
    [`upTo(n).map(() => ${DRAW})`, `new Set(upTo(n).map(() => ${DRAW}))`, /only once/],
    [`upTo(n).map(() => ${DRAW})`, `upTo(n - 1).map(() => ${DRAW})`, /does not have n rows/],
    [`upTo(n).map(() => ${DRAW})`, "upTo(n).map((i) => i * i % n)", /seeded anew/],
    [DRAW, "Math.floor(Math.random() * (n - 1))", /last row is never/],
    [DRAW, "Math.floor(Math.random() * (n + 1))", /one past the last/],
    [DRAW, "Math.round(Math.random() * (n - 1))", /rounding to the nearest/],
  ],
  point632: [
    [/0\.368(.*)0\.632/, "0.632$10.368", /swapped/],
    ["!bag.includes(row)", "true", /leak/],
    [/0\.368.*0\.632 \*/, "", /given alone/],
    ["mean(lossesOf(bag,", "1 / y.length * sum(lossesOf(bag,", /divided by n/],
    [
      "resample(y.length)",
      "folds(y.length, 1)[0].slice(0, 0.632 * y.length)",
      /without replacement/,
    ],
    ["upTo(resamples)", "upTo(200)", /number of resamples/],
    [DRAW, "Math.round(Math.random() * (n - 1))", /rounding to the nearest/],
  ],
  bias_variance: [
    ["bias ** 2", "Math.abs(bias)", /not squared/],
    ["mean(biases.map((bias) => bias ** 2))", "mean(biases) ** 2", /before it is squared/],
    ["variances = places", "variances = predictions", /across the places/],
    ["v - mean(values)", "v - truth[j]", /about the truth/],
    ["mean(variances)", "mean(variances.map(Math.sqrt))", /standard deviation/],
    ["mean(variances)]", "mean(variances)].reverse()", /swapped/],
  ],
};

const marksOf = (project) =>
  Papa.parse(project.read("out/marks.csv"), { header: true, skipEmptyLines: true }).data;

for (const [task, mistakes] of Object.entries(MISTAKES)) {
  Deno.test(`check ${task} passes a right file, and names each typical mistake`, async () => {
    using project = await newProject();
    const files = mistakes.map(([from, to], i) => {
      assert.notEqual(PLAIN.replace(from, to), PLAIN);
      project.write(`${i}/answer.js`, PLAIN.replace(from, to));
      return `${i}/answer.js`;
    });
    const outcome = await project.assay(
      "check",
      task,
      solution("plain.js"),
      ...files,
      "--out",
      "out",
      "--timeout",
      "60",
    );
    expect(outcome, 1, /The page that teaches it: file:.*index\.html/);
    const [right, ...wrong] = marksOf(project);
    assert.deepEqual([right.verdict, right.mark], ["right", "1"], right.cause);
    wrong.forEach(({ mark, mistake, cause }, i) => {
      assert.equal(mark, "0", `${mistakes[i]}`);
      assert.match(mistake, mistakes[i][2], cause);
    });
  });

  testWith(["scikit-learn", "R"], `check ${task} passes other right solutions`, async () => {
    using project = await newProject();
    const files = ["libraries.py", "loops.py", "base.R"].map(solution);
    expect(await project.assay("check", task, ...files, "--timeout", "60"), 0, /3 of 3 are right/);
  });
}

const MISBEHAVING = {
  ts: {
    tools: [],
    wrap: (body) => `export function folds(n, k) { ${body} }`,
    prints:
      'console.log("[1]"); console.error("x"); return Array.from({ length: k }, (_, f) => Array.from({ length: n }, (_, i) => i).filter((i) => i % k === f))',
    throws: 'throw new Error("<b>boom")',
    exits: "Deno.exit(0)",
    hangs: 'for (;;) console.log("still here")',
    misshapes: 'return "folds"',
  },
  py: {
    tools: ["Python"],
    wrap: (body) => `import os, sys\ndef folds(n, k):\n    ${body}\n`,
    prints: 'print("[1]", end=""); return [range(f, n, k) for f in range(k)]',
    throws: 'raise ValueError("<b>boom")',
    exits: "sys.exit(0)",
    hangs: 'while True: print("still here")',
    misshapes: 'return "folds"',
  },
  R: {
    tools: ["R"],
    wrap: (body) => `\uFEFF# Größe\r\nfolds <- function(n, k) { ${body} }`,
    prints: 'cat("[1]"); message("x"); split(1:n, 1:n %% k)',
    throws: 'stop("<b>boom")',
    exits: 'quit("no")',
    hangs: 'repeat cat("still here\\n")',
    misshapes: '"folds"',
  },
};

for (const [extension, { tools, wrap, ...bodies }] of Object.entries(MISBEHAVING)) {
  testWith(
    tools,
    `a .${extension} file that misbehaves is told how, and stops no other`,
    async () => {
      using project = await newProject();
      const starter = await project.assay("check", "folds", "--starter", extension);
      const texts = {
        ...Object.fromEntries(Object.entries(bodies).map(([name, body]) => [name, wrap(body)])),
        "=empty": "",
        broken: wrap("((("),
        starter: starter.out,
      };
      const files = Object.entries(texts).map(([name, text]) => {
        project.write(`${name}.${extension}`, text);
        return `${name}.${extension}`;
      });
      expect(await project.assay("check", "folds", ...files, "--out", "out", "--timeout", "8"), 1);
      const marks = marksOf(project);
      const causes = [
        /^$/,
        /folds\(n = 4, k = 2\) threw an error: .*boom/,
        /exited with code 0/,
        /timed out/,
        /wrong shape/,
        /no function named folds/,
        /does not load/,
        /write your code here/,
      ];
      marks.forEach(({ cause }, i) => assert.match(cause, causes[i]));
      assert.equal(marks[5].file, `'=empty.${extension}`);
      assert.match(project.read(`out/${marks[1].page}`), /&lt;b&gt;boom/);
    },
  );
}

Deno.test("TypeScript runs with no permissions", async () => {
  using project = await newProject();
  project.write(
    "write.ts",
    'export const resample = () => Deno.writeTextFileSync("made.txt", "");',
  );
  project.write("read.ts", 'export const resample = () => Deno.readTextFileSync("deno.json");');
  const outcome = await project.assay("check", "resample", "write.ts", "read.ts");
  expect(outcome, 1, /Requires write access/, /Requires read access/);
  assert.equal(project.has("made.txt"), false);
});

Deno.test("check lists its tasks, and refuses bad input by name", async () => {
  using project = await newProject();
  project.write("a.m", "");
  project.write("a.R", "");
  expect(await project.assay("check"), 0, /point632\(x, y, resamples, fit_predict\)/);
  expect(await project.assay("check", "lasso", "a.R"), 2, /no task lasso/);
  expect(await project.assay("check", "ridge"), 2, /Name a file/);
  expect(await project.assay("check", "ridge", "b.py"), 2, /no file b\.py/);
  expect(await project.assay("check", "ridge", "a.m"), 2, /must end in/);
  expect(await project.assay("check", "ridge", "--starter", "c"), 2, /py, r or ts/);
  const command = `"${Deno.execPath()}" run -A --config deno.json @assay/assay/cli check ridge`;
  const outcome = await project.shell(
    `PATH=/nowhere ${command} a.R "${solution("plain.js")}" --out out`,
  );
  expect(outcome, 2, /no Rscript on the PATH/);
  assert.deepEqual(marksOf(project).map(({ verdict }) => verdict), ["not checked", "right"]);
});

Deno.test("the example that init writes catches the eight mistakes of ridge regression", async () => {
  using project = await newProject();
  const example = readFileSync("template/specs/examples/ridge.test.ts", "utf8");
  const mistakes = [
    ["? lambda :", "? lambda * y.length :", /fit a penalty times n/],
    ["? lambda :", "? lambda / 2 :", /fit a penalty that is halved/],
    ["? lambda :", "? 0 :", /fit a penalty that is ignored/],
    ["? lambda :", "? lambda ** 2 :", /fit a penalty that is squared/],
    ["? lambda :", "? Math.sqrt(lambda) :", /fit a penalty under a root/],
    ["i === j && i > 0", "i === j", /unless the intercept is penalised/],
    ["i === j && i > 0", "i > 0 && j > 0", /added to every entry/],
    ["product(i, j) +", "(i === j ? product(i, j) : 0) +", /REFUTED/],
  ];
  mistakes.forEach(([from, to], i) =>
    project.write(`specs/wrong/${i}.test.ts`, example.replace(from, to))
  );
  const { out } = await project.assay("run", "--out", "out");
  mistakes.forEach(([, , pattern], i) =>
    assert.match(
      out.split(/^(?=\S)/m).find((account) => account.startsWith(`FAILED wrong/${i}`)),
      pattern,
    )
  );
});
