import { range, type Task, task } from "../../mod.ts";
import { show } from "../spec/task.ts";
import { mistakeInSamples, outOfRange, rowChances, timesOf } from "./row_numbers.ts";

/** Enough that a right sampler shows a repeat and every row, but with a chance below 1e-30. */
const TRIES = 200;
const BATCH = 1000;
const LARGE = 12;

const resampleTask: Task = task(import.meta, {
  name: "resample",
  title: "A bootstrap sample",
  about: "Draw n of n rows, uniformly and with replacement. Each call must give a fresh sample: " +
    "if you seed a generator, do so once, outside the function.",
  arguments: { n: ["integer", "the number of rows"] },
  returns: ["vector", "a list of n row numbers, in any order"],
  lesson: "5_resampling/2_bootstrap",
}, (page, submission) => {
  const { claim } = page, { firstRow } = submission;
  const samplesOf = (n: number, count: number): number[][] =>
    submission.repeat(count, { n }).map((rows) => rows.map((row) => row - firstRow));
  function nextOf(n: number): () => number[] {
    let stock: number[][] = [];
    return () => (stock = stock.length > 0 ? stock : samplesOf(n, BATCH).reverse()).pop()!;
  }

  page.part("a", "The samples", () => {
    const isSound = submission.check("Each sample is n rows, drawn afresh and with replacement", {
      inputs: [3, 5, LARGE, 100].map((n) => ({ n })),
      examine({ n }) {
        const samples = samplesOf(n, TRIES), [first] = samples;
        // One sample, again and again, says nothing of replacement.
        const mistake = samples.every((rows) => rows.join() === first.join())
          ? "every sample is the same, as when the generator is seeded anew for each"
          : outOfRange(samples.flat(), n, firstRow) ?? mistakeInSamples(samples, n);
        if (!mistake) return;
        const odd = samples.filter((rows) => outOfRange(rows, n, firstRow) || rows.length !== n);
        const shown = [...odd, ...samples].slice(0, 4).map((rows) =>
          show(rows.map((row) => row + firstRow))
        );
        return {
          found: `gave, in ${TRIES} calls, samples such as ${shown.join(", ")}`,
          expected: `${n} independent draws from ${firstRow} to ${n - 1 + firstRow} in each call`,
          mistake,
        };
      },
    });
    if (!isSound) return;

    page.prose`
      A sample may come in any order, so the claims look only at how often it holds each row. One
      entry of a sample, picked at random, must be equally likely to be any row. Of the 27 equally
      likely ways to draw three rows, 6 hold each row once, 3 hold a given row twice and another
      once, and 1 holds a given row three times.`;
    const nextOfThree = nextOf(3), nextLarge = nextOf(LARGE);
    const ways = range(0, 26).map((way) =>
      timesOf([way % 3, Math.floor(way / 3) % 3, Math.floor(way / 9)], 3).join()
    );
    claim.frequencies(`With n = ${LARGE}, every row is as likely as any other`, {
      ...rowChances(LARGE),
      resolution: 0.05,
      measures: "a random entry of a sample, counted from 0",
      draw: (rng) => nextLarge()[rng.integer(LARGE)],
    });
    claim.frequencies("With n = 3, the counts of the rows are those of independent draws", {
      theory: new Map(
        ways.map((counts) => [counts, ways.filter((way) => way === counts).length / 27]),
      ),
      resolution: 0.08,
      measures: "how many times the first, the second and the third row are drawn",
      draw: () => timesOf(nextOfThree(), 3),
    });
    claim.mean(`With n = ${LARGE}, a share (1 - 1/n)ⁿ of the rows is left out`, {
      theory: (1 - 1 / LARGE) ** LARGE,
      resolution: 0.02,
      range: [0, 1],
      measures: "the share of the rows that a sample leaves out",
      draw: () => 1 - new Set(nextLarge()).size / LARGE,
    });
  });
});
export default resampleTask;
