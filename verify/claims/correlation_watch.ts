/** Single draws show a fast correlation, and sums of many show a slow one that noise hides. */
const BLOCKS = [1, 32, 1024];
/** The test reads 2^6, 2^7, … or 2^14 values. Fixed sizes keep it valid when a claim stops. */
const FEWEST = 64, MOST = 16_384, SIZES = Math.log2(MOST / FEWEST) + 1;
const SET_ASIDE = 16;
/** Of a long vector, the first coordinates stand for all. */
const MOST_COLUMNS = 4;

/** What gave the correlation away. */
export interface Correlation {
  /** How many draws were summed into each value. */
  readonly block: number;
  /** How often a value fell on the same side of the median as the one before. */
  readonly observed: number;
  /** How often it would, were the draws independent. */
  readonly expected: number;
}

/** Notices draws that plainly depend on those before them. */
export class CorrelationWatch {
  readonly #series: { block: number; column: number; sums: number[]; open: number }[] = [];
  #count = 0;

  add(columns: readonly Float64Array[]): void {
    if (this.#count === 0) {
      for (let column = 0; column < Math.min(columns.length, MOST_COLUMNS); column++) {
        for (const block of BLOCKS) this.#series.push({ block, column, sums: [], open: 0 });
      }
    }
    for (const series of this.#series) {
      const { block, sums } = series, values = columns[series.column];
      let open = series.open, filled = this.#count % block;
      for (let i = 0; i < values.length && sums.length < MOST; i++) {
        open += values[i];
        if (++filled < block) continue;
        sums.push(open);
        open = filled = 0;
      }
      series.open = open;
    }
    this.#count += columns[0].length;
  }

  /** A sample that its owner sorted or grouped no longer tells in what order it was drawn. */
  addUnlessSorted(columns: readonly Float64Array[]): void {
    if (!columns.some(isSorted)) this.add(columns);
  }

  /** For independent draws it finds something with chance at most `alpha`, whatever their law. */
  find(alpha: number): Correlation | undefined {
    const needed = Math.log(this.#series.length * SIZES / alpha);
    for (const { block, sums } of this.#series) {
      if (sums.length < FEWEST) continue;
      const size = 2 ** (31 - Math.clz32(sums.length));
      const { evidence, ...shares } = weighRuns(sums, size);
      if (evidence >= needed) return { block, ...shares };
    }
  }
}

/**
 * Marks each value as above or below the median of a few that are set aside. If the values are
 * independent, every order of the marks is as likely as any other. The evidence is the log of the
 * ratio by which a learning Markov model predicts them better, and by Markov's inequality it
 * reaches e with chance at most exp(-e).
 */
function weighRuns(
  values: readonly number[],
  size: number,
): Omit<Correlation, "block"> & { evidence: number } {
  const stride = size / SET_ASIDE, count = size - SET_ASIDE;
  const aside = new Float64Array(SET_ASIDE).map((_, i) => values[i * stride]).sort();
  const median = aside[SET_ASIDE / 2], marks = new Int8Array(count), sides = [0, 0, 0];
  for (let i = 0, kept = 0; i < size; i++) {
    if ((i & (stride - 1)) === 0) continue;
    sides[marks[kept++] = +(values[i] >= median) + +(values[i] > median)]++;
  }
  // Ties go to the side that leaves the marks more even.
  const least = sides[0] > sides[2] ? 1 : 2, ones = sides[2] + (least === 1 ? sides[1] : 0);
  const left = [count - ones, ones], steps = [0, 0, 0, 0];
  let evidence = 0, ratio = 1, last = 0;
  for (let i = 0; i < count; i++) {
    const mark = +(marks[i] >= least), seen = steps[2 * last] + steps[2 * last + 1];
    ratio *= (steps[2 * last + mark]++ + 0.5) * (count - i) / ((seen + 1) * left[mark]--);
    last = mark;
    if (ratio < 1e100 && ratio > 1e-100) continue;
    evidence += Math.log(ratio);
    ratio = 1;
  }
  return {
    evidence: evidence + Math.log(ratio),
    observed: (steps[0] + steps[3]) / count,
    expected: 1 - 2 * ones * (count - ones) / count ** 2,
  };
}

/** Whether the values only rise, only fall, or are whole numbers that stand with their equals. */
function isSorted(values: Float64Array): boolean {
  const runs = values.filter((value, i) => value !== values[i - 1]);
  if (runs.length < 2) return false;
  if (runs.every((value, i) => i === 0 || value > runs[i - 1] === runs[1] > runs[0])) return true;
  return 2 * runs.length <= values.length && runs.every(Number.isInteger) &&
    new Set(runs).size === runs.length;
}
