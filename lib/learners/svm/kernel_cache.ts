import type { Matrix } from "../../linalg/matrix.ts";
import { type Kernel, type KernelAgainst, kernelAgainst } from "./kernels.ts";

/**
 * One row of the kernel matrix. A narrow kernel's row is mostly zeros. Leaving them out makes the
 * svm-cv job 1.3 times as fast.
 */
interface KernelRow {
  /** The entries. */
  readonly values: Float64Array;
  /** The column of each entry, unless the row is whole. */
  readonly columns: Int32Array | undefined;
}

/** So few rows are always kept, since a caller may hold several at once. */
const LEAST_ROWS = 8;
/** Shorter rows are kept whole: a second array would cost more than the zeros. */
const SHORTEST_SPARSE = 256;
/** The whole matrix of so few rows takes at most 32 kB. */
const LONGEST_CUT = 64;

/** Rows of the kernel matrix, computed when first needed. The least recently used make room. */
export class KernelCache {
  readonly size: number;
  readonly #x: Matrix;
  readonly #against: KernelAgainst;
  readonly #rows: (KernelRow | undefined)[];
  readonly #lastUsed: Float64Array;
  readonly #expanded: Float64Array[] = [];
  readonly #nonZero: Int32Array;
  #buffer: ArrayBuffer | undefined;
  #cut = 0;
  #turn = 0;
  #spare: Float64Array | undefined;
  #room: number;
  #clock = 0;

  /** An empty cache that will hold about `bytes` at most. */
  constructor(kernel: Kernel, x: Matrix, bytes: number) {
    this.size = x.rows;
    this.#x = x;
    this.#against = kernelAgainst(kernel, x);
    this.#rows = new Array(x.rows).fill(undefined);
    this.#lastUsed = new Float64Array(x.rows).fill(Infinity);
    this.#nonZero = new Int32Array(x.rows);
    this.#room = Math.max(bytes, 8 * x.rows * LEAST_ROWS);
  }

  /** Row `index`. It stays valid until a handful of other rows have been asked for. */
  row(index: number): KernelRow {
    const row = this.#rows[index] ??= this.#compute(index);
    this.#lastUsed[index] = this.#clock++;
    return row;
  }

  /** Every entry of a row. The last two rows asked for are valid. */
  wholeRow(index: number): Float64Array {
    const { values, columns } = this.row(index);
    if (!columns) return values;
    const whole = (this.#expanded[this.#turn ^= 1] ??= new Float64Array(this.size)).fill(0);
    for (let k = 0; k < columns.length; k++) whole[columns[k]] = values[k];
    return whole;
  }

  /** Subtracts a multiple of a row from `slopes`. */
  subtract(index: number, factor: number, slopes: Float64Array): void {
    const { values, columns } = this.row(index);
    if (columns) {
      for (let k = 0; k < values.length; k++) {
        slopes[columns[k]] -= factor * values[k];
      }
    } else for (let k = 0; k < values.length; k++) slopes[k] -= factor * values[k];
  }

  #compute(index: number): KernelRow {
    while (this.#room < 8 * this.size) this.#evict();
    const values = this.#spare ?? this.#newRow();
    this.#against(this.#x, index, values);
    const row = withoutZeros(values, this.#nonZero) ?? { values, columns: undefined };
    this.#spare = row.columns ? values : undefined;
    this.#room -= bytesOf(row);
    return row;
  }

  /** Short rows are cut from one buffer, which makes a fit to 20 rows about 1.3 times as fast. */
  #newRow(): Float64Array {
    const { size } = this;
    if (size > LONGEST_CUT || this.#cut === size) return new Float64Array(size);
    this.#buffer ??= new ArrayBuffer(8 * size * size);
    return new Float64Array(this.#buffer, 8 * size * this.#cut++, size);
  }

  #evict(): void {
    const lastUsed = this.#lastUsed;
    let oldest = 0;
    for (let i = 1; i < lastUsed.length; i++) if (lastUsed[i] < lastUsed[oldest]) oldest = i;
    const row = this.#rows[oldest]!;
    this.#rows[oldest] = undefined;
    lastUsed[oldest] = Infinity;
    this.#room += bytesOf(row);
    if (!row.columns) this.#spare = row.values;
  }
}

function bytesOf({ values, columns }: KernelRow): number {
  return values.byteLength + (columns?.byteLength ?? 0);
}

/** The row without its zeros, if they are at least two thirds of it. */
function withoutZeros(whole: Float64Array, found: Int32Array): KernelRow | undefined {
  if (whole.length < SHORTEST_SPARSE) return;
  const most = (whole.length / 3) | 0;
  let count = 0;
  for (let i = 0; i < whole.length; i++) {
    found[count] = i;
    count += +(whole[i] !== 0);
    if (count > most) return;
  }
  const buffer = new ArrayBuffer(12 * count);
  const values = new Float64Array(buffer, 0, count), columns = new Int32Array(buffer, 8 * count);
  for (let k = 0; k < count; k++) values[k] = whole[columns[k] = found[k]];
  return { values, columns };
}
