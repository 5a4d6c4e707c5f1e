import type { Matrix } from "./matrix.ts";

/** Writes offset + row · weights for every row of x. */
export function affineMap(
  x: Matrix,
  weights: Float64Array,
  offset: number,
  into: Float64Array,
): void {
  const { columns, data } = x, last = x.rows - 1;
  // Four rows at once share each weight, and their sums overlap in time. A short group repeats
  // the last row.
  for (let i = 0; i <= last; i += 4) {
    const second = Math.min(i + 1, last), third = Math.min(i + 2, last);
    const fourth = Math.min(i + 3, last);
    const a = i * columns, b = second * columns, c = third * columns, d = fourth * columns;
    let sumA = offset, sumB = offset, sumC = offset, sumD = offset;
    for (let j = 0; j < columns; j++) {
      const weight = weights[j];
      sumA += data[a + j | 0] * weight, sumB += data[b + j | 0] * weight;
      sumC += data[c + j | 0] * weight, sumD += data[d + j | 0] * weight;
    }
    into[i] = sumA, into[second] = sumB, into[third] = sumC, into[fourth] = sumD;
  }
}
