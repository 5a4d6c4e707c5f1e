import { requireFinite, requireInteger, requireNonNegative } from "../arguments.ts";

/** A rule that approximates an integral by the sum of `weights[i] * f(nodes[i])`. */
export interface QuadratureRule {
  /** Where to evaluate the integrand, in increasing order. */
  readonly nodes: number[];
  /** What each value counts for. They add up to the length of the interval. */
  readonly weights: number[];
}

/** The rule with `count` nodes, up to 10,000, that is exact for degrees below 2 * count. */
export function gaussLegendre(
  count: number,
  [from, to]: readonly [number, number],
): QuadratureRule {
  const action = "build a quadrature rule", width = to - from;
  requireInteger(action, "count", count, 1, 10_000);
  requireFinite(action, "from", from);
  requireNonNegative(action, "to - from", width);
  const nodes = new Array<number>(count), weights = new Array<number>(count);
  for (let i = 0, mirror = count - 1; i <= mirror; i++, mirror--) {
    // The nodes are the roots of a Legendre polynomial; Newton's method polishes a close guess.
    let root = -Math.cos(Math.PI * (i + 0.75) / (count + 0.5)), slope = 1;
    for (let step = 0, move = 1; step < 8 && Math.abs(move) > 1e-16; step++) {
      let previous = 1, current = root;
      for (let degree = 2; degree <= count; degree++) {
        const next = ((2 * degree - 1) * root * current - (degree - 1) * previous) / degree;
        previous = current, current = next;
      }
      slope = count * (root * current - previous) / (root * root - 1);
      root -= move = current / slope;
    }
    nodes[mirror] = to - width * ((root + 1) / 2);
    nodes[i] = from + width * ((root + 1) / 2);
    weights[i] = weights[mirror] = width / ((1 - root * root) * slope * slope);
  }
  return { nodes, weights };
}
