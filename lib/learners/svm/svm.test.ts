import assert from "node:assert/strict";
import fc from "fast-check";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { type Dataset, dataset } from "../../datasets/dataset.ts";
import { standIn } from "../../problems/stand_in.ts";
import { matrix, row } from "../../linalg/matrix.ts";
import { Random } from "../../random/random.ts";
import { repeatRows } from "../refitter.ts";
import { sum } from "../../statistics/summaries.ts";
import { gaussianKernel, linearKernel, polynomialKernel } from "./kernels.ts";
import { svm } from "./svm.ts";

const spiral = dataset(
  Array.from({ length: 40 }, (_, i) => [Math.sin(i * i), Math.cos(3 * i), (i % 7) / 7]),
  Array.from({ length: 40 }, (_, i) => Math.sin(i * i) + Math.cos(5 * i) / 2 > 0.1 ? 1 : -1),
);

Deno.test("each kernel gives the scores of scikit-learn's SVC", () => {
  // SVC(C=3, tol=1e-10, …).decision_function at the two probes.
  const probes = matrix([[0.2, -0.3, 0.5], [-0.7, 0.1, 0.9]]);
  const expected = [
    [linearKernel(), [-0.026411, -1.857713]],
    [polynomialKernel(3, { gamma: 0.5, constant: 2 }), [-0.114004, -1.903874]],
    [gaussianKernel(1.5), [0.242151, -0.827175]],
  ] as const;
  for (const [kernel, scores] of expected) {
    const model = svm(kernel, { C: 3, tolerance: 1e-9 }).fit(spiral);
    model.predict(probes).forEach((score, k) => assertClose(score, scores[k], 1e-4));
  }
});

/** Points on a coarse grid, so that copies and conflicting labels are common. */
const smallProblems = fc.record({
  rows: fc.array(
    fc.tuple(fc.nat(4), fc.nat(4), fc.constantFrom(-1, 1), fc.nat(2)),
    { minLength: 1, maxLength: 30, size: "max" },
  ),
  kernel: fc.constantFrom(linearKernel(), polynomialKernel(2), gaussianKernel(3)),
  C: fc.constantFrom(0.01, 0.3, 1, 50),
});

Deno.test("a refit with counts equals a fit to the repeated rows", () => {
  const property = fc.property(smallProblems, ({ rows, kernel, C }) => {
    const data = dataset(rows.map(([a, b]) => [a / 4, b / 4]), rows.map((entry) => entry[2]));
    const counts = Float64Array.from(rows, (entry, i) => i === 0 ? 1 : entry[3]);
    const learner = svm(kernel, { C, tolerance: 1e-9 }), scores = new Float64Array(rows.length);
    const warm = learner.refitter(data).refit(counts, scores);
    const cold = learner.fit(repeatRows(data, counts));
    assertClose(warm.dualObjective, cold.dualObjective, 1e-6);
    assertClose(warm.dualityGap, 0, 1e-5);
    cold.predict(data.x).forEach((score, i) => assertClose(scores[i], score, 1e-5));
    warm.predict(data.x).forEach((score, i) => assertClose(scores[i], score, 1e-9));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

/** The worst breach of the optimality conditions, from the definition of the kernel. */
function worstBreach({ x, y }: Dataset, gamma: number, C: number, cacheBytes?: number) {
  const { multipliers, offset } = svm(gaussianKernel(gamma), { C, cacheBytes }).fit({ x, y });
  assertClose(sum(multipliers.map((alpha, i) => alpha * y[i])), 0, 1e-8);
  return Math.max(...multipliers.map((alpha, i) => {
    const [a, b] = row(x, i);
    const terms = multipliers.map((weight, j) =>
      weight * y[j] * Math.exp(-gamma * ((x.data[2 * j] - a) ** 2 + (x.data[2 * j + 1] - b) ** 2))
    );
    const margin = y[i] * (sum(terms) + offset);
    return Math.max(alpha < C ? 1 - margin : 0, alpha > 0 ? margin - 1 : 0, -alpha, alpha - C);
  }));
}

Deno.test("shrunk problems, sparse rows and a full cache still reach the optimum", () => {
  const data = standIn("dataset2").draw(new Random(1), 900);
  for (const [gamma, C] of [[3, 1], [60, 100], [2000, 1]]) {
    assert.ok(worstBreach(data, gamma, C) <= 1e-3);
    assert.ok(worstBreach(data, gamma, C, 1) <= 1e-3);
  }
});

Deno.test("held-out scores equal those of a fit that never saw the rows", () => {
  const data = standIn("artificial").draw(new Random(2), 400);
  const learner = svm(gaussianKernel(300), { tolerance: 1e-8 }), scores = new Float64Array(40);
  const heldOut = Int32Array.from({ length: 40 }, (_, k) => 10 * k);
  learner.refitter(data).predictHeldOut!(heldOut, scores);
  const cold = learner.fit(repeatRows(data, data.y.map((_, i) => i % 10 ? 1 : 0))).predict(data.x);
  heldOut.forEach((index, k) => assertClose(scores[k], cold[index], 1e-6));
});

Deno.test("the sign of a score does not follow the order of the rows", () => {
  for (const data of [dataset([-1, 1], [-1, 1]), dataset([1, -1], [1, -1])]) {
    assertClose(svm(linearKernel()).fit(data).predict(matrix([1]))[0], 1, 1e-9);
  }
});

Deno.test("a point far from balanced data still gets a class", () => {
  const model = svm(gaussianKernel(1000)).fit(dataset([0, 1], [-1, 1]));
  assert.ok(model.predict(matrix([0.5]))[0] < 0);
});

Deno.test("one class gives a constant rule", () => {
  assert.equal(svm(linearKernel()).fit(dataset([1, 2], [1, 1])).predict(matrix([-9]))[0], 1);
});

Deno.test("badly scaled data give the answer, or an error that advises scaling", () => {
  const data = dataset([[1, 99999], [2, 99999]], [-1, 1]);
  const scores = svm(linearKernel()).fit(data).predict(data.x);
  assertClose(scores[0], -0.5, 1e-3);
  assertClose(scores[1], 0.5, 1e-3);
  assertClose(svm(polynomialKernel(3)).fit(data).predict(data.x)[1], 1, 1e-3);
  const advice = { name: "SolverError", message: /Scale the features/ };
  assert.throws(() => svm(linearKernel()).fit(dataset([1e200, -1e200], [1, -1])), advice);
  const overlapping = dataset([0, 1e4, 2e4, 3e4], [1, -1, 1, -1]);
  assert.throws(() => svm(linearKernel(), { C: 1e3 }).fit(overlapping), advice);
});

Deno.test("impossible requests name the argument", () => {
  assert.throws(() => svm(linearKernel(), { C: 0 }), /"C" must be a number above 0, but is 0/);
  assert.throws(() => svm(linearKernel()).fit(dataset([1, 2], [0, 1])), /"y\[0\]" must be -1 or/);
  assert.throws(
    () => svm(linearKernel()).fit(spiral).predict(matrix([1])),
    /"x.columns" must be 3/,
  );
  const refit = (count: number) =>
    svm(linearKernel()).refitter(spiral).refit(spiral.y.map(() => count), spiral.y.slice());
  assert.throws(() => refit(-1), /"counts\[0\]"/);
  assert.throws(() => refit(0), /"counts" must be above 0/);
});
