import { combineRows, dot } from "./products.ts";
import { UpdatedQr } from "./updated_qr.ts";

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
