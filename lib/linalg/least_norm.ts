import { Matrix as Dense, QrDecomposition, SingularValueDecomposition } from "ml-matrix";
import { forwardSolve } from "./cholesky.ts";
import type { Matrix } from "./matrix.ts";

/** A least-squares solution, and how many directions the data determined. */
export interface LeastNorm {
  readonly solution: Float64Array;
  readonly rank: number;
}

/**
 * The shortest w among those that minimise |A w - b|, by the singular value decomposition.
 *
 * `scales[j]` is the length of column j as it was measured, before any centring. A direction counts
 * as absent when rounding errors at that scale could account for it, so units never affect the rank.
 */
export function leastNorm(a: Matrix, b: Float64Array, scales: Float64Array): LeastNorm {
  const { rows, columns } = a, none = { solution: new Float64Array(columns), rank: 0 };
  if (columns === 0) return none;
  const units = Array.from(scales, (scale) => scale || 1);
  const scaled = Dense.from1DArray(rows, columns, a.data).divRowVector(units);
  const svd = decompose(scaled);
  const noise = 8 * Number.EPSILON * Math.sqrt(rows * columns);
  const singular = svd.diagonal.filter((value) => value > noise), rank = singular.length;
  if (rank === 0) return none;

  const left = svd.leftSingularVectors.subMatrix(0, rows - 1, 0, rank - 1);
  const right = svd.rightSingularVectors.subMatrix(0, columns - 1, 0, rank - 1);
  const along = Dense.from1DArray(1, rows, b).mmul(left).divRowVector(singular);
  const scaledSolution = along.mmul(right.transpose());
  const solution = Float64Array.from(units, (unit, j) => scaledSolution.get(0, j) / unit);

  // Only columns in a dependency have any choice. Shortening the others would magnify rounding.
  const leverages = right.clone().mul(right).sum("row");
  const free = [...units.keys()].filter((j) => leverages[j] < 1 - 1e-12);
  const fixedSums = rank - (columns - free.length);
  if (free.length === 0 || fixedSums === 0) return { solution, rank };
  const basis = decompose(right.subMatrixRow(free)).leftSingularVectors
    .subMatrix(0, free.length - 1, 0, fixedSums - 1);
  const sums = scaledSolution.subMatrixColumn(free).mmul(basis).to1DArray();
  const shortest = shortestSolution(basis.mulColumnVector(free.map((j) => units[j])), sums);
  free.forEach((j, k) => solution[j] = shortest[k]);
  return { solution, rank };
}

function decompose(matrix: Dense): SingularValueDecomposition {
  return new SingularValueDecomposition(matrix, { autoTranspose: true });
}

/** The shortest w with B'w = c. It lies in the span of B = Q R, so it is Q z with R'z = c. */
function shortestSolution(basis: Dense, c: number[]): number[] {
  const { orthogonalMatrix, upperTriangularMatrix } = new QrDecomposition(basis);
  const lower = Float64Array.from(upperTriangularMatrix.transpose().to1DArray());
  const z = Float64Array.from(c);
  forwardSolve({ rows: c.length, columns: c.length, data: lower }, z);
  return orthogonalMatrix.mmul(Dense.columnVector(z)).to1DArray();
}
