import { type Dual, emptyDual } from "./dual.ts";
import type { KernelCache } from "./kernel_cache.ts";
import type { KernelRows } from "./smo.ts";
import type { Changes } from "./subtract_rows.ts";

/** The dual problem shrunk to a few rows, with every other weight held still. */
export class ActiveSet implements KernelRows {
  /** The small problem, in the first `size` entries of each array. */
  readonly dual: Dual;
  size = 0;
  readonly #whole: Dual;
  readonly #cache: KernelCache;
  /** Each row's place in the small problem. The others share a spare one, which saves a branch. */
  readonly #places: Int32Array;
  readonly #capacity: number;
  readonly #kernel: (Float64Array | undefined)[];
  readonly #buffers: Float64Array[] = [];
  #buffersInUse = 0;
  #rows: Int32Array = new Int32Array(0);

  /** An empty part of `whole`, with room for `capacity` rows. */
  constructor(whole: Dual, cache: KernelCache, capacity: number) {
    this.dual = emptyDual(capacity);
    this.#whole = whole;
    this.#cache = cache;
    this.#capacity = capacity;
    this.#places = new Int32Array(whole.weights.length).fill(capacity);
    this.#kernel = new Array(capacity).fill(undefined);
  }

  /** Takes in the given rows of the whole problem. */
  load(rows: Int32Array): void {
    const whole = this.#whole, { weights, slopes, lower, upper, diagonal } = this.dual;
    for (let k = 0; k < this.size; k++) this.#places[this.#rows[k]] = this.#capacity;
    this.#rows = rows;
    this.size = rows.length;
    this.#kernel.fill(undefined);
    this.#buffersInUse = 0;
    for (let k = 0; k < rows.length; k++) {
      const row = rows[k];
      this.#places[row] = k;
      weights[k] = whole.weights[row];
      slopes[k] = whole.slopes[row];
      lower[k] = whole.lower[row];
      upper[k] = whole.upper[row];
      diagonal[k] = whole.diagonal[row];
    }
  }

  /** Writes the weights back to the whole problem, and says which have moved. */
  store(): Changes {
    const changes: Changes = { rows: [], amounts: [] }, { weights } = this.#whole;
    for (let k = 0; k < this.size; k++) {
      const row = this.#rows[k], weight = this.dual.weights[k];
      if (weight === weights[row]) continue;
      changes.rows.push(row);
      changes.amounts.push(weight - weights[row]);
      weights[row] = weight;
    }
    return changes;
  }

  wholeRow(index: number): Float64Array {
    return this.#kernel[index] ??= this.#gather(index);
  }

  #gather(index: number): Float64Array {
    const rows = this.#rows, places = this.#places;
    const { values, columns } = this.#cache.row(rows[index]);
    const row = this.#buffers[this.#buffersInUse++] ??= new Float64Array(this.#capacity + 1);
    if (columns) {
      row.fill(0, 0, rows.length);
      for (let k = 0; k < columns.length; k++) row[places[columns[k]]] = values[k];
    } else {
      for (let k = 0; k < rows.length; k++) row[k] = values[rows[k]];
    }
    return row;
  }
}
