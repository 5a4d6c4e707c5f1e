import { backSolve, forwardSolve } from "../../linalg/cholesky.ts";
import { zeros } from "../../linalg/matrix.ts";
import { affineMap, combineRows, dot } from "../../linalg/products.ts";

/** A term below this share of the whole sum is taken for rounding error. */
const NEGLIGIBLE = 1e-13;

/** The shortest vector w with normal·w ≥ 1, for constraints that arrive one at a time. */
export interface LeastNormPoint<Tag> {
  readonly point: Float64Array;
  /** The constraints that hold with equality. The point is their normals times their multipliers. */
  readonly active: readonly { readonly tag: Tag; readonly length: number }[];
  /** Moves the point to meet a violated constraint. False if the active ones contradict it. */
  enforce(normal: Float64Array, tag: Tag): boolean;
  /** The multiplier of each active constraint, solved afresh so that no rounding has built up. */
  multipliers(): Float64Array;
}

/**
 * The dual active-set method of Goldfarb and Idnani. The norm grows at every step, so no set of
 * active constraints comes back, however degenerate the problem. A step costs O(dimension²).
 */
export function leastNormPoint<Tag>(dimension: number): LeastNormPoint<Tag> {
  const active: { tag: Tag; length: number }[] = [], vector = () => new Float64Array(dimension);
  // The first rows of the orthonormal `basis` span the active normals. Their coordinates in it are
  // the rows of `triangle`, the new normal's are `candidate`, and the point's are `coordinates`.
  const basis = zeros(dimension, dimension), triangle = zeros(dimension, dimension);
  for (let j = 0; j < dimension; j++) basis.data[j * dimension + j] = 1;
  const point = vector(), candidate = vector(), coordinates = vector();
  const multipliers = vector(), shares = vector(), mirror = vector();

  /** The combination of the active normals that has the given coordinates in their span. */
  function express(inSpan: Float64Array): Float64Array {
    shares.set(inSpan);
    backSolve(triangle, shares, active.length);
    return shares;
  }

  /** Reflects the spare rows of the basis, so that the new normal needs only one of them. */
  function append(distance: number): void {
    const size = active.length, diagonal = candidate[size] > 0 ? -distance : distance;
    candidate[size] -= diagonal;
    combineRows(basis, candidate, mirror, size);
    const scale = 1 / (diagonal * candidate[size]), { data, columns } = basis;
    for (let k = size; k < columns; k++) {
      const factor = scale * candidate[k], start = k * columns;
      for (let j = 0; j < columns; j++) data[start + j | 0] += factor * mirror[j];
    }
    candidate[size] = diagonal;
    triangle.data.set(candidate, size * columns);
  }

  /** Drops an active constraint, and rotates the basis to keep the factor triangular. */
  function remove(place: number): void {
    const { data, columns } = triangle;
    data.copyWithin(place * columns, (place + 1) * columns, active.length * columns);
    multipliers.copyWithin(place, place + 1);
    active.splice(place, 1);
    for (let k = place; k < active.length; k++) {
      const a = data[k * columns + k], b = data[k * columns + k + 1];
      const length = Math.sqrt(a * a + b * b), cos = a / length, sin = b / length;
      rotate(data, k * columns + k, active.length * columns, columns, 1, cos, sin);
      rotate(basis.data, k * columns, (k + 1) * columns, 1, columns, cos, sin);
      rotate(candidate, k, k + 1, 1, 1, cos, sin);
    }
  }

  function enforce(normal: Float64Array, tag: Tag): boolean {
    const length = Math.sqrt(dot(normal, normal));
    let violation = 1 - dot(normal, point), multiplier = 0, unchanged = active.length;
    affineMap(basis, normal, 0, candidate);
    for (;;) {
      // Raising the new multiplier lowers each active one by its share in the new normal.
      express(candidate);
      let noise = NEGLIGIBLE * length, squares = 0;
      for (let k = 0; k < active.length; k++) {
        noise += NEGLIGIBLE * Math.abs(shares[k]) * active[k].length;
      }
      for (let j = active.length; j < dimension; j++) squares += candidate[j] * candidate[j];
      const distance = Math.sqrt(squares), gain = distance > noise ? squares : 0;
      let step = gain > 0 ? violation / gain : Infinity, leaving = -1;
      for (let k = 0; k < active.length; k++) {
        if (shares[k] * active[k].length > noise && multipliers[k] < step * shares[k]) {
          step = multipliers[k] / shares[leaving = k];
        }
      }
      if (!(step < Infinity)) return false;
      for (let k = 0; k < active.length; k++) multipliers[k] -= step * shares[k];
      multiplier += step, violation -= step * gain;
      if (leaving < 0) {
        append(distance);
        break;
      }
      remove(leaving);
      unchanged = Math.min(unchanged, leaving);
    }
    multipliers[active.length] = multiplier;
    active.push({ tag, length });
    forwardSolve(triangle, coordinates.fill(1, unchanged), active.length, unchanged);
    combineRows(basis, coordinates, point, 0, active.length);
    return true;
  }

  const solved = () => express(coordinates).map((multiplier) => Math.max(0, multiplier));
  return { point, active, enforce, multipliers: solved };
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
