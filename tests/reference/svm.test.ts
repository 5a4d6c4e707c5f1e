// Expected values are from LIBSVM 3.37. The data are by the CMU 10-701 staff (artificial, dataset2),
// Statlog through Chang and Lin (heart_scale), and Hsu, Chang and Lin (svmguide1).
import assert from "node:assert/strict";
import * as assay from "@assay/assay";
import { assertClose } from "../support/assert_close.ts";
import { referenceFile, referenceTest } from "./reference_data.ts";

const read = (name: string) => assay.readDataset(referenceFile(name));
const machine = (gamma: number, C = 1) => assay.svm(assay.gaussianKernel(gamma), { C });
const loss = assay.zeroOneLoss;

/** A point on the boundary may fall either way. */
function assertCount(actual: number, expected: number, within = 2) {
  assert.ok(Math.abs(actual - expected) <= within + 1e-9, `${actual} should be ${expected}`);
}

referenceTest("each data set reads alike as text and as a MAT file", () => {
  const texts = {
    artificial: "artificial.csv",
    dataset2: "dataset2.csv",
    heart_scale: "heart_scale",
  };
  for (const [name, text] of Object.entries(texts)) {
    const fromText = read(text), fromMat = read(`${name}.mat`);
    assertClose(fromMat.x.data, fromText.x.data, 1e-15);
    assert.deepEqual(fromMat.y, fromText.y);
  }
  const auto = { ...referenceFile("Auto.data"), label: "mpg", features: ["horsepower"] };
  assert.throws(() => assay.readRegressionDataset(auto), /line 34, column "horsepower" is missing/);
  assert.equal(assay.readRegressionDataset({ ...auto, features: ["weight"] }).y.length, 397);
});

referenceTest("artificial: objectives, support vectors and ten-fold errors", () => {
  const data = read("artificial.mat"), splits = assay.kFold(2000, { folds: 10 });
  const expected = [
    [1, 1494.9185, 1536, 0.31672, 0.3175],
    [10, 1243.5992, 1313, 0.29906, 0.3015],
    [100, 606.2617, 818, 0.07411, 0.096],
    [1000, 409.8793, 1119, 0.01617, 0.063],
    [10000, 719.4061, 1911, 0, 0.104],
  ];
  for (const [gamma, objective, supportVectors, training, test] of expected) {
    const model = machine(gamma).fit(data);
    assertClose(model.dualObjective, objective, 1e-6);
    // At a tolerance of 0.001 a few tiny multipliers depend on the solver's path.
    assertCount(model.supportRows.length, supportVectors, 4);
    const folds = assay.crossValidate(machine(gamma), { data, splits, loss, trainingError: true });
    assertCount(1800 * folds.trainingError!, 1800 * training);
    assertCount(2000 * folds.error, 2000 * test);
  }
});

referenceTest("dataset2: the choices and errors of both protocols", () => {
  const data = read("dataset2.mat"), splits = assay.kFold(1000, { folds: 10 });
  const gammas = [1, 5, 10, 50, 100, 500, 1000, 5000, 10000];
  const halves = [0, 1000].map((start) => assay.selectRows(data, assay.range(start, start + 999)));
  const searches = halves.map((data) =>
    assay.selectByGrid(gammas, { learner: machine, data, splits, loss })
  );
  const average = (gamma: number) =>
    assay.mean(searches.map(({ scores }) => scores[gammas.indexOf(gamma)].error));
  assert.equal(assay.leastBy(gammas, average), 500);
  assertCount(2000 * average(500), 189);
  assert.deepEqual(searches.map(({ best }) => best), [500, 1000]);
  [99, 88].forEach((errors, k) => {
    const model = machine(searches[k].best).fit(halves[k]);
    assertCount(1000 * assay.meanLoss(model, { data: halves[1 - k], loss }), errors);
  });
});

referenceTest("heart_scale: objective, support vectors and accuracy", () => {
  const data = read("heart_scale"), model = machine(0.07).fit(data);
  assertClose(model.dualObjective, 101.85506, 1e-6);
  assertCount(model.supportRows.length, 130);
  assertCount(270 * assay.meanLoss(model, { data, loss }), 270 - 234);
});

referenceTest("svmguide1: accuracy raw, scaled and tuned", () => {
  const training = read("svmguide1"), data = read("svmguide1.t");
  const correct = (learner: assay.Learner) =>
    4000 * (1 - assay.meanLoss(learner.fit(training), { data, loss }));
  assertCount(correct(machine(0.25)), 4000 * 0.66925);
  assertCount(correct(assay.scaled(machine(0.25))), 4000 * 0.9615);
  assertCount(correct(assay.scaled(machine(2, 2))), 4000 * 0.96875);
});
