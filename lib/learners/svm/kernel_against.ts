import type { Matrix } from "../../linalg/matrix.ts";
import type { Kernel } from "./kernels.ts";

/** Writes the kernel between row `index` of `points` and each of a fixed list of points. */
export type KernelAgainst = (points: Matrix, index: number, values: Float64Array) => void;

/** Prepares to compare many points with the rows of `fixed`. */
export function kernelAgainst(kernel: Kernel, fixed: Matrix): KernelAgainst {
  const { rows, columns } = fixed;
  // Features go four at a time, padded with zeros, so one pass over `values` does four terms.
  const quartets = Math.ceil(columns / 4);
  const packed = new Float64Array(4 * quartets * rows), point = new Float64Array(4 * quartets);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      packed[4 * ((j >> 2) * rows + i) + (j & 3)] = fixed.data[i * columns + j];
    }
  }
  const add = kernel.of === "distance" ? addSquaredDistances : addProducts;
  return ({ data }, index, values) => {
    for (let j = 0; j < columns; j++) point[j] = data[index * columns + j];
    values.fill(0);
    for (let j = 0; j < columns; j += 4) add(values, packed, point, j);
    kernel.apply(values);
  };
}

/** The kernel between each row and itself. */
export function kernelDiagonal(kernel: Kernel, { rows, columns, data }: Matrix): Float64Array {
  const values = new Float64Array(rows);
  if (kernel.of === "product") {
    data.forEach((entry, k) => values[Math.floor(k / columns)] += entry * entry);
  }
  kernel.apply(values);
  return values;
}

function addSquaredDistances(sums: Float64Array, x: Float64Array, z: Float64Array, j: number) {
  const z0 = z[j], z1 = z[j + 1], z2 = z[j + 2], z3 = z[j + 3];
  for (let i = 0, k = (j * sums.length) | 0; i < sums.length; i++, k = (k + 4) | 0) {
    const a = x[k] - z0, b = x[k | 1] - z1, c = x[k | 2] - z2, d = x[k | 3] - z3;
    sums[i] += a * a + b * b + (c * c + d * d);
  }
}

function addProducts(sums: Float64Array, x: Float64Array, z: Float64Array, j: number) {
  const z0 = z[j], z1 = z[j + 1], z2 = z[j + 2], z3 = z[j + 3];
  for (let i = 0, k = (j * sums.length) | 0; i < sums.length; i++, k = (k + 4) | 0) {
    sums[i] += x[k] * z0 + x[k | 1] * z1 + (x[k | 2] * z2 + x[k | 3] * z3);
  }
}
