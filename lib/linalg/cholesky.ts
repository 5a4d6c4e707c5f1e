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

/** Overwrites b with the solution of L z = b, on the leading `size` rows of the factor. */
export function forwardSolve({ data, columns }: Matrix, b: Float64Array, size = b.length): void {
  for (let i = 0; i < size; i++) {
    let sum = b[i];
    for (let k = 0; k < i; k++) sum -= data[i * columns + k | 0] * b[k];
    b[i] = sum / data[i * columns + i];
  }
}

/** Overwrites b with the solution of L' z = b, on the leading `size` rows of the factor. */
export function backSolve({ data, columns }: Matrix, b: Float64Array, size = b.length): void {
  for (let i = size - 1; i >= 0; i--) {
    const solved = b[i] /= data[i * columns + i];
    for (let k = 0; k < i; k++) b[k] -= data[i * columns + k | 0] * solved;
  }
}

/** Overwrites b with the solution of A z = b, given the factor that `cholesky` left. */
export function choleskySolve(factor: Matrix, b: Float64Array, size = b.length): void {
  forwardSolve(factor, b, size);
  backSolve(factor, b, size);
}
