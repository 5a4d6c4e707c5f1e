import { requireInteger } from "../arguments.ts";

/** A rule that approximates an integral by the sum of `weights[i] * f(nodes[i])`. */
export interface QuadratureRule {
  /** Where to evaluate the integrand, in increasing order. */
  readonly nodes: number[];
  /** What each value counts for. They add up to the length of the interval. */
  readonly weights: number[];
}

/** The rule with `count` nodes that is exact for polynomials of degree below 2 * count. */
export function gaussLegendre(
  count: number,
  [from, to]: readonly [number, number],
): QuadratureRule {
  requireInteger("build a quadrature rule", "count", count, 1);
  const rule: QuadratureRule = { nodes: [], weights: [] };
  for (let i = 0; i < count; i++) {
    // The nodes are the roots of a Legendre polynomial; Newton's method polishes a close guess.
    let root = -Math.cos(Math.PI * (i + 0.75) / (count + 0.5)), slope = 1;
    for (let step = 0; step < 8; step++) {
      let previous = 1, current = root;
      for (let degree = 2; degree <= count; degree++) {
        [previous, current] = [
          current,
          ((2 * degree - 1) * root * current - (degree - 1) * previous) / degree,
        ];
      }
      slope = count * (root * current - previous) / (root * root - 1);
      root -= current / slope;
    }
    rule.nodes.push(from + (to - from) * (root + 1) / 2);
    rule.weights.push((to - from) / ((1 - root * root) * slope * slope));
  }
  return rule;
}
