import type { Matrix } from "./matrix.ts";

/** Writes offset + row · weights for every row of x. */
export function affineMap(
  x: Matrix,
  weights: Float64Array,
  offset: number,
  into: Float64Array,
): void {
  const { rows, columns, data } = x;
  let i = 0;
  // Four rows at once share each weight, and their sums overlap in time.
  for (; i + 3 < rows; i += 4) {
    const a = i * columns, b = a + columns, c = b + columns, d = c + columns;
    let sumA = offset, sumB = offset, sumC = offset, sumD = offset;
    for (let j = 0; j < columns; j++) {
      const weight = weights[j];
      sumA += data[a + j | 0] * weight, sumB += data[b + j | 0] * weight;
      sumC += data[c + j | 0] * weight, sumD += data[d + j | 0] * weight;
    }
    into[i] = sumA, into[i + 1] = sumB, into[i + 2] = sumC, into[i + 3] = sumD;
  }
  for (; i < rows; i++) {
    let sum = offset;
    for (let j = 0; j < columns; j++) sum += data[i * columns + j] * weights[j];
    into[i] = sum;
  }
}
