import type { KernelCache } from "./kernel_cache.ts";

/** Changes of weight that the slopes do not yet reflect. */
export interface Changes {
  /** The rows whose weights changed. */
  readonly rows: number[];
  /** By how much. */
  readonly amounts: number[];
}

/** Subtracts each changed row of the kernel matrix, times its amount, from the slopes. */
export function subtractRows(slopes: Float64Array, cache: KernelCache, changes: Changes): void {
  const waiting: Float64Array[] = [], factors: number[] = [];
  for (let k = 0; k < changes.rows.length; k++) {
    const { values, columns } = cache.row(changes.rows[k]), amount = changes.amounts[k];
    if (columns) subtractSparse(slopes, values, columns, amount);
    else {
      waiting.push(values);
      factors.push(amount);
    }
    // Whole rows go four to a pass, and none waits so long that the cache could reuse its memory.
    if (k % 4 === 3 || k === changes.rows.length - 1) {
      if (waiting.length === 4) subtractFour(slopes, waiting, factors);
      else waiting.forEach((values, m) => subtractOne(slopes, values, factors[m]));
      waiting.length = factors.length = 0;
    }
  }
}

function subtractSparse(from: Float64Array, row: Float64Array, at: Int32Array, factor: number) {
  for (let k = 0; k < row.length; k++) from[at[k]] -= factor * row[k];
}

function subtractOne(from: Float64Array, row: Float64Array, factor: number) {
  for (let i = 0; i < from.length; i++) from[i] -= factor * row[i];
}

function subtractFour(from: Float64Array, rows: Float64Array[], factors: number[]) {
  const a = rows[0], b = rows[1], c = rows[2], d = rows[3];
  const p = +factors[0], q = +factors[1], r = +factors[2], s = +factors[3];
  for (let i = 0; i < from.length; i++) from[i] -= p * a[i] + q * b[i] + (r * c[i] + s * d[i]);
}
