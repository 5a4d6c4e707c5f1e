import type { Matrix } from "../../linalg/matrix.ts";

/** Writes the sum of rows `first` to `end - 1` of x, each times its coefficient. */
export function combineRows(
  { data, columns }: Matrix,
  coefficients: Float64Array,
  total: Float64Array,
  first: number,
  end: number,
): void {
  total.fill(0);
  let i = first;
  for (; i + 4 <= end; i += 4) {
    const a = coefficients[i], b = coefficients[i + 1];
    const c = coefficients[i + 2], d = coefficients[i + 3];
    const row0 = i * columns, row1 = row0 + columns, row2 = row1 + columns, row3 = row2 + columns;
    for (let j = 0; j < columns; j++) {
      total[j] += a * data[row0 + j | 0] + b * data[row1 + j | 0] +
        (c * data[row2 + j | 0] + d * data[row3 + j | 0]);
    }
  }
  for (; i < end; i++) {
    const a = coefficients[i], start = i * columns;
    for (let j = 0; j < columns; j++) total[j] += a * data[start + j | 0];
  }
}

/** The inner product of two vectors. */
export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let j = 0; j < a.length; j++) total += a[j] * b[j];
  return total;
}
