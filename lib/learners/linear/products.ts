import type { Matrix } from "../../linalg/matrix.ts";

/** Writes the first `count` entries of x·vector, for the rows listed if there is a list. */
export function multiplyRows(
  { data, columns }: Matrix,
  vector: Float64Array,
  product: Float64Array,
  count: number,
  listed?: Int32Array,
): void {
  // Four rows at a time share each load of the vector. The last block repeats the last row.
  const last = count - 1;
  for (let i = 0; i < count; i += 4) {
    const i1 = Math.min(i + 1, last), i2 = Math.min(i + 2, last), i3 = Math.min(i + 3, last);
    const row0 = (listed ? listed[i] : i) * columns, row1 = (listed ? listed[i1] : i1) * columns;
    const row2 = (listed ? listed[i2] : i2) * columns, row3 = (listed ? listed[i3] : i3) * columns;
    let sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
    for (let j = 0; j < columns; j++) {
      const entry = vector[j];
      sum0 += entry * data[row0 + j | 0];
      sum1 += entry * data[row1 + j | 0];
      sum2 += entry * data[row2 + j | 0];
      sum3 += entry * data[row3 + j | 0];
    }
    product[i] = sum0;
    product[i1] = sum1;
    product[i2] = sum2;
    product[i3] = sum3;
  }
}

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
