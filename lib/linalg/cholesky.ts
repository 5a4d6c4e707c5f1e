import type { Matrix } from "./matrix.ts";

/**
 * Overwrites the lower triangle of a symmetric matrix A with L, where L L' = A. Only the leading
 * `size` rows are read or changed.
 *
 * Returns false, with the work half done, unless every squared pivot is above its entry in `floors`
 * (0 by default). For a Gram matrix that pivot is what the earlier columns leave unexplained.
 */
export function cholesky(matrix: Matrix, size = matrix.rows, floors?: Float64Array): boolean {
  const { data, columns } = matrix;
  for (let j = 0; j < size; j++) {
    const pivotRow = j * columns;
    let pivot = data[pivotRow + j];
    for (let k = 0; k < j; k++) pivot -= data[pivotRow + k | 0] * data[pivotRow + k | 0];
    if (!(pivot > (floors ? floors[j] : 0))) return false;
    const scale = 1 / (data[pivotRow + j] = Math.sqrt(pivot));
    let i = j + 1;
    // Four rows at once share each load from the pivot row, and their sums overlap in time.
    for (; i + 3 < size; i += 4) {
      const a = i * columns, b = a + columns, c = b + columns, d = c + columns;
      let sumA = data[a + j], sumB = data[b + j], sumC = data[c + j], sumD = data[d + j];
      for (let k = 0; k < j; k++) {
        const entry = data[pivotRow + k | 0];
        sumA -= data[a + k | 0] * entry, sumB -= data[b + k | 0] * entry;
        sumC -= data[c + k | 0] * entry, sumD -= data[d + k | 0] * entry;
      }
      data[a + j] = sumA * scale, data[b + j] = sumB * scale;
      data[c + j] = sumC * scale, data[d + j] = sumD * scale;
    }
    for (; i < size; i++) {
      const a = i * columns;
      let sum = data[a + j];
      for (let k = 0; k < j; k++) sum -= data[a + k | 0] * data[pivotRow + k | 0];
      data[a + j] = sum * scale;
    }
  }
  return true;
}

/**
 * Overwrites b with the solution of L z = b, on the leading `size` rows of the factor. The first
 * `solved` entries are taken to be z's already.
 */
export function forwardSolve(
  { data, columns }: Matrix,
  b: Float64Array,
  size = b.length,
  solved = 0,
): void {
  for (let i = solved; i < size; i++) {
    let sum = b[i];
    for (let k = 0; k < i; k++) sum -= data[i * columns + k | 0] * b[k];
    b[i] = sum / data[i * columns + i];
  }
}

/** Overwrites b with the solution of L' z = b, on the leading `size` rows of the factor. */
export function backSolve({ data, columns }: Matrix, b: Float64Array, size = b.length): void {
  let i = size - 1;
  // Two rows at once halve the loads and stores of b, for about 2% of a separator's time.
  for (; i > 0; i -= 2) {
    const lower = i * columns, upper = lower - columns, last = b[i] /= data[lower + i];
    const next = b[i - 1] = (b[i - 1] - data[lower + i - 1] * last) / data[upper + i - 1];
    for (let k = 0, end = i - 1; k < end; k++) {
      b[k] = b[k] - data[lower + k | 0] * last - data[upper + k | 0] * next;
    }
  }
  if (i === 0) b[0] /= data[0];
}

/** Overwrites b with the solution of A z = b, given the factor that `cholesky` left. */
export function choleskySolve(factor: Matrix, b: Float64Array, size = b.length): void {
  forwardSolve(factor, b, size);
  backSolve(factor, b, size);
}
