// What makes lists of row numbers into folds or bootstrap samples, for the tasks that return them
// and for those that are watched while they use them. Here rows are numbered from 0.

/** The known mistake that fits numbers outside 0 to n - 1, if there are any. */
export function outOfRange(
  rows: readonly number[],
  n: number,
  firstRow: number,
): string | undefined {
  if (!rows.every(Number.isInteger)) return "the row numbers are not whole";
  if (rows.every((row) => row >= 0 && row < n)) return;
  const step = rows.includes(n) ? 1 : -1;
  return rows.includes(0) && step === 1
    ? "a row number can be one past the last row"
    : rows.every((row) => row - step >= 0 && row - step < n)
    ? `the row numbers start at ${firstRow + step}, not at ${firstRow}`
    : "some numbers are not those of rows";
}

/** The known mistake that keeps these held-out sets from being k folds, if any does. */
export function mistakeInFolds(
  folds: readonly number[][],
  n: number,
  k: number,
): string | undefined {
  const times = timesOf(folds.flat(), n), sizes = folds.map(({ length }) => length);
  if (k > 2 && times.every((count) => count === k - 1)) {
    return "the training rows and the held-out rows are swapped";
  }
  if (folds.length !== k) return `there are ${folds.length < k ? "fewer" : "more"} than k folds`;
  const repeats = times.some((count) => count > 1),
    missing = times.filter((count) => !count).length;
  if (repeats && missing > 0) {
    return "the folds are drawn independently, so some rows are held out twice and others never";
  }
  if (repeats) return "the folds overlap";
  if (missing > 0) {
    return missing === n % k
      ? "the rows left over when k does not divide n are dropped"
      : "some rows are dropped, and are in no fold";
  }
  if (sizes.includes(0)) return "a fold is empty";
  // One fold may take all of the remainder, or be short by all of it.
  if (Math.max(...sizes) - Math.min(...sizes) >= k) return "the folds are far from equal in size";
}

/** The known mistake that fits many samples of n rows. Right ones must be enough to rule all out. */
export function mistakeInSamples(samples: readonly number[][], n: number): string | undefined {
  const hasRepeats = samples.some((rows) => new Set(rows).size < rows.length);
  const sizes = new Set(samples.map(({ length }) => length));
  if (sizes.size > 1 && !hasRepeats) return "a row that is drawn twice is kept only once";
  if (!hasRepeats) return "the rows are drawn without replacement";
  if (sizes.size > 1 || !sizes.has(n)) return "a sample does not have n rows";
  if (new Set(samples.map((rows) => rows.toSorted().join())).size === 1) {
    return "every sample is the same, as when the generator is seeded anew for each";
  }
  if (samples.every((rows) => new Set(rows).size === 1)) return "one draw is repeated n times";
  const never = timesOf(samples.flat(), n).indexOf(0);
  if (never < 0) return;
  return `${never === 0 ? "the first" : never === n - 1 ? "the last" : "some"} row is never drawn`;
}

/** The chances of the rows, and those of the usual way to get them slightly wrong. */
export function rowChances(n: number): { theory: number[]; rivals: Record<string, number[]> } {
  const ends = [0, n - 1], theory = Array.from({ length: n }, () => 1 / n);
  const rounded = theory.map((_, row) => (ends.includes(row) ? 0.5 : 1) / (n - 1));
  const name = "rounding to the nearest row, which halves the chances of the first and the last";
  return { theory, rivals: { [name]: rounded } };
}

/** How often each row occurs. */
export function timesOf(rows: readonly number[], n: number): number[] {
  const times = new Array<number>(n).fill(0);
  for (const row of rows) times[row]++;
  return times;
}
