import * as assay from "@assay/assay";
import type { Job, Shape, Workload } from "./measure.ts";

const { binomial, claim, dataset, leastSquares, linspace, mean, normal, ridge, row, sum } = assay;

function sized(rows: number, features: number): Job["shape"] {
  return (request) => ({
    rows: Math.max(10, Math.round(rows * request.scale)),
    features: features > 1 ? request.features ?? features : 1,
  });
}

/** Standard normal features. The target is their sum over the root of their number, plus noise. */
function regression(rng: assay.Random, { rows, features }: Shape): assay.Dataset {
  const x = { rows, columns: features, data: rng.sample(rows * features, () => rng.normal()) };
  const target = (i: number) => rng.normal(sum(row(x, i)) / Math.sqrt(features));
  return dataset(x, Float64Array.from({ length: rows }, (_, i) => target(i)));
}

/** A call on a regression problem, which the peer is given too. */
function onData(name: string, shape: Job["shape"], call: (data: assay.Dataset) => number): Job {
  return {
    name,
    shape,
    input: { standIn: regression },
    agreement: 1e-6,
    run: (w) => call(w.data!),
  };
}

/** Fits to the first half of the rows, and predicts the second. */
function neighbours({ x, y }: assay.Dataset): number {
  const rows = x.rows >> 1, { columns } = x;
  const half = (k: number) => (
    { rows, columns, data: x.data.subarray(k * rows * columns, (k + 1) * rows * columns) }
  );
  return mean(
    assay.nearestNeighbours(5).fit({ x: half(0), y: y.subarray(0, rows) }).predict(half(1)),
  );
}

function leaveOneOut(data: assay.Dataset): number {
  const splits = assay.leaveOneOut(data.x.rows);
  return assay.crossValidate(ridge(1), { data, splits, loss: assay.squaredLoss }).error;
}

function logistic({ x, y }: assay.Dataset): number {
  return sum(assay.logisticRegression().fit({ x, y: y.map(Math.sign) }).weights);
}

function csv({ x, y }: assay.Dataset): Uint8Array {
  const line = (target: number, i: number) =>
    `${Array.from(row(x, i), (entry) => entry.toFixed(5))},${Number(target > 0)}\n`;
  return new TextEncoder().encode(Array.from(y, line).join(""));
}

function normalCdf({ rows }: Workload): number {
  const { cdf } = normal(), grid = linspace(-2.5, 2.5, { count: rows });
  for (let i = 0; i < rows; i++) grid[i] = cdf(grid[i]);
  return grid[rows >> 2];
}

function normalQuantile({ rows }: Workload): number {
  const { quantile } = normal(), levels = linspace(1e-4, 1 - 1e-4, { count: rows });
  for (let i = 0; i < rows; i++) levels[i] = quantile(levels[i]);
  return levels[rows >> 2];
}

/** The peer's fixed-size band needs `rows` draws at this resolution, with error rates of 1e-6. */
function distributionClaim({ rows }: Workload): number {
  const resolution = Math.sqrt(2 * Math.log(2e6) / rows);
  claim.distribution("Normal draws", {
    cdf: normal().cdf,
    draw: (rng) => rng.normal(),
    resolution,
  });
  return 1;
}

/** Twelve calls that users make beside the book's heavy jobs. */
export const EVERYDAY_JOBS: readonly Job[] = [
  onData("neighbours-2d", sized(40_000, 2), neighbours),
  onData("neighbours-30d", sized(10_000, 30), neighbours),
  onData("least-squares-tall", sized(50_000, 100), (data) => sum(leastSquares().fit(data).slopes)),
  onData("least-squares-wide", sized(200, 2000), (data) => sum(leastSquares().fit(data).slopes)),
  onData("ridge-wide", sized(200, 2000), (data) => sum(ridge(1).fit(data).slopes)),
  onData("logistic", sized(50_000, 50), logistic),
  onData("ridge-leave-one-out", sized(2000, 50), leaveOneOut),
  { name: "normal-cdf", shape: sized(1e6, 1), agreement: 1e-9, run: normalCdf },
  { name: "normal-quantile", shape: sized(1e5, 1), agreement: 1e-9, run: normalQuantile },
  {
    name: "binomial-draws",
    shape: sized(1e5, 1),
    agreement: 0.03,
    run: ({ rng, rows }) => mean(rng.sample(rows, binomial(10_000, 0.3).draw)),
  },
  {
    name: "read-csv",
    shape: sized(200_000, 20),
    input: { standIn: regression },
    encode: csv,
    agreement: 1e-9,
    run: ({ bytes }) => assay.readDataset({ name: "data.csv", bytes: bytes! }).x.data.at(-1)!,
  },
  { name: "distribution-claim", shape: sized(1_160_693, 1), agreement: 0, run: distributionClaim },
];
