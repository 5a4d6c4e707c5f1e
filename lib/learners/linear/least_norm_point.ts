import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { affineMap, combineRows, dot } from "../../linalg/products.ts";

/** A term below this share of the whole sum is taken for rounding error. */
const NEGLIGIBLE = 1e-13;

/**
 * The shortest vector w with normal·w ≥ 1 for constraints that arrive one at a time, by the dual
 * active-set method of Goldfarb and Idnani. The norm grows at every step, so no set of active
 * constraints comes back, however degenerate the problem.
 */
export class LeastNormPoint<Tag> {
  /** The shortest vector that meets the active constraints. */
  readonly point: Float64Array;
  /** The constraints that hold with equality. The point is their normals times their multipliers. */
  readonly active: { readonly tag: Tag; readonly length: number }[] = [];
  readonly #factors: UpdatedQr;
  readonly #multipliers: Float64Array;
  readonly #coordinates: Float64Array;
  readonly #shares: Float64Array;

  constructor(dimension: number) {
    this.point = new Float64Array(dimension);
    this.#factors = new UpdatedQr(dimension);
    this.#multipliers = new Float64Array(dimension);
    this.#coordinates = new Float64Array(dimension);
    this.#shares = new Float64Array(dimension);
  }

  /** Moves the point to meet a violated constraint. False if the active ones contradict it. */
  enforce(normal: Float64Array, tag: Tag): boolean {
    const { active } = this, factors = this.#factors;
    const multipliers = this.#multipliers, shares = this.#shares;
    const length = Math.sqrt(dot(normal, normal));
    let violation = 1 - dot(normal, this.point), multiplier = 0, unchanged = active.length;
    factors.offer(normal);
    for (;;) {
      // Raising the new multiplier lowers each active one by its share in the new normal.
      factors.express(factors.candidate, shares);
      let noise = NEGLIGIBLE * length;
      for (let k = 0; k < active.length; k++) {
        noise += NEGLIGIBLE * Math.abs(shares[k]) * active[k].length;
      }
      const distance = factors.distance(), gain = distance > noise ? distance * distance : 0;
      let step = gain > 0 ? violation / gain : Infinity, leaving = -1;
      for (let k = 0; k < active.length; k++) {
        if (shares[k] * active[k].length > noise && multipliers[k] < step * shares[k]) {
          step = multipliers[k] / shares[k];
          leaving = k;
        }
      }
      if (!(step < Infinity)) return false;
      for (let k = 0; k < active.length; k++) multipliers[k] -= step * shares[k];
      multiplier += step;
      if (leaving < 0) break;
      violation -= step * gain;
      unchanged = Math.min(unchanged, leaving);
      multipliers.copyWithin(leaving, leaving + 1);
      active.splice(leaving, 1);
      factors.remove(leaving);
    }
    multipliers[active.length] = multiplier;
    active.push({ tag, length });
    factors.append();
    factors.solveForOnes(this.#coordinates, unchanged);
    combineRows(factors.basis, this.#coordinates, this.point, 0, active.length);
    return true;
  }

  /** The multiplier of each active constraint, solved afresh so that no rounding has built up. */
  multipliers(): Float64Array {
    const multipliers = new Float64Array(this.point.length);
    this.#factors.express(this.#coordinates, multipliers);
    return multipliers.map((multiplier) => Math.max(0, multiplier));
  }
}

/** The QR factors of a changing list of independent vectors. Each change costs O(dimension²). */
class UpdatedQr {
  /** How many vectors the list holds. */
  size = 0;
  /** Orthonormal rows, of which the first `size` span the list. */
  readonly basis: Matrix;
  /** The coordinates in `basis` of the vector last offered. */
  readonly candidate: Float64Array;
  /** Row k holds the k + 1 coordinates of the list's vector k. */
  readonly #triangle: Float64Array;
  readonly #mirror: Float64Array;

  constructor(dimension: number) {
    this.basis = zeros(dimension, dimension);
    for (let j = 0; j < dimension; j++) this.basis.data[j * dimension + j] = 1;
    this.candidate = new Float64Array(dimension);
    this.#triangle = new Float64Array(dimension * dimension);
    this.#mirror = new Float64Array(dimension);
  }

  /** Makes `vector` the candidate for the next `append`. */
  offer(vector: Float64Array): void {
    affineMap(this.basis, vector, 0, this.candidate);
  }

  /** The distance from the candidate to the span of the list. */
  distance(): number {
    const { candidate } = this;
    let squares = 0;
    for (let j = this.size; j < candidate.length; j++) squares += candidate[j] * candidate[j];
    return Math.sqrt(squares);
  }

  /** Adds the candidate to the list, and reflects the spare rows so that it needs only one. */
  append(): void {
    const { candidate, size, basis: { data, columns } } = this, mirror = this.#mirror;
    const diagonal = candidate[size] > 0 ? -this.distance() : this.distance();
    candidate[size] -= diagonal;
    combineRows(this.basis, candidate, mirror, size, columns);
    const scale = 1 / (diagonal * candidate[size]);
    for (let k = size; k < columns; k++) {
      const factor = scale * candidate[k], start = k * columns;
      for (let j = 0; j < columns; j++) data[start + j | 0] += factor * mirror[j];
    }
    candidate[size] = diagonal;
    for (let j = 0; j <= size; j++) this.#triangle[size * columns + j] = candidate[j];
    this.size++;
  }

  /** Takes one vector off the list, and rotates the basis to keep the factor triangular. */
  remove(place: number): void {
    const { candidate, basis: { data, columns } } = this, triangle = this.#triangle;
    triangle.copyWithin(place * columns, (place + 1) * columns, this.size * columns);
    const size = --this.size;
    for (let k = place; k < size; k++) {
      const a = triangle[k * columns + k], b = triangle[k * columns + k + 1];
      const length = Math.sqrt(a * a + b * b), cos = a / length, sin = b / length;
      rotate(triangle, k * columns + k, size * columns, columns, 1, cos, sin);
      rotate(data, k * columns, (k + 1) * columns, 1, columns, cos, sin);
      rotate(candidate, k, k + 1, 1, 1, cos, sin);
    }
  }

  /** Writes the combination of the list's vectors that has the given coordinates in the span. */
  express(coordinates: Float64Array, shares: Float64Array): void {
    const triangle = this.#triangle, { columns } = this.basis;
    shares.set(coordinates);
    for (let k = this.size - 1; k >= 0; k--) {
      const start = k * columns, share = shares[k] /= triangle[start + k];
      for (let j = 0; j < k; j++) shares[j] -= share * triangle[start + j | 0];
    }
  }

  /** Writes the coordinates of the shortest vector whose product with each in the list is 1. */
  solveForOnes(coordinates: Float64Array, from: number): void {
    const triangle = this.#triangle, { columns } = this.basis;
    for (let k = from; k < this.size; k++) {
      let rest = 1;
      for (let j = 0; j < k; j++) rest -= triangle[k * columns + j | 0] * coordinates[j];
      coordinates[k] = rest / triangle[k * columns + k];
    }
  }
}

/** Turns each pair (values[i], values[i + gap]) by one angle. */
function rotate(
  values: Float64Array,
  first: number,
  end: number,
  stride: number,
  gap: number,
  cos: number,
  sin: number,
): void {
  for (let i = first; i < end; i = i + stride | 0) {
    const a = values[i], b = values[i + gap | 0];
    values[i] = cos * a + sin * b;
    values[i + gap | 0] = cos * b - sin * a;
  }
}
