import { refuse, requirePositive } from "../arguments.ts";
import { sum } from "../statistics/summaries.ts";
import { gaussLegendre } from "./gauss_legendre.ts";

/** Where and how finely to integrate. */
export interface IntegrateOptions {
  /** The lower limit, which may be -Infinity. */
  readonly from: number;
  /** The upper limit, which may be Infinity. */
  readonly to: number;
  /** Kinks, jumps and narrow peaks. A feature that no node lands on cannot be seen. */
  readonly breaks?: readonly number[];
  /** The error allowed, relative to the integral of |f|; 1e-11 by default. */
  readonly tolerance?: number;
}

type Integrand = (x: number) => number;

interface Panel {
  readonly f: Integrand;
  readonly from: number;
  readonly to: number;
  readonly value: number;
  readonly error: number;
}

const COARSE = gaussLegendre(7, [0, 1]), FINE = gaussLegendre(16, [0, 1]);
const MOST_PANELS = 2000;

/**
 * The integral of `f`, by adaptive Gauss-Legendre quadrature. It throws if it cannot converge.
 *
 * @example
 * ```ts
 * import { integrate } from "@assay/assay";
 *
 * console.log(integrate((x) => Math.exp(-x), { from: 0, to: Infinity })); // 1
 * ```
 */
export function integrate(f: (x: number) => number, options: IntegrateOptions): number {
  const { from, to, breaks = [], tolerance = 1e-11 } = options;
  if (!(from <= to)) refuse("integrate", "to", `at least "from", which is ${from}`, to);
  requirePositive("integrate", "tolerance", tolerance);
  if (from === to) return 0;
  const inner = breaks.filter((x) => from < x && x < to).sort((a, b) => a - b);
  if (from === -Infinity && to === Infinity && inner.length === 0) inner.push(0);
  const ends = [from, ...inner, to];
  const panels = ends.slice(1).map((end, i) => firstPanel(f, ends[i], end));

  while (panels.length < MOST_PANELS + ends.length) {
    let size = 0, error = 0, worst = 0;
    panels.forEach((each, i) => {
      size += Math.abs(each.value);
      error += each.error;
      if (each.error > panels[worst].error) worst = i;
    });
    if (!Number.isFinite(error)) refuse("integrate", "f", `finite from ${from} to ${to}`, size);
    if (error <= tolerance * size) return sum(panels.map(({ value }) => value));
    const split = panels[worst], middle = (split.from + split.to) / 2;
    panels.splice(worst, 1, panel(split.f, split.from, middle), panel(split.f, middle, split.to));
  }
  throw new RangeError(`Cannot integrate from ${from} to ${to}: no convergence to ${tolerance}`);
}

/** An infinite stretch is folded onto (0, 1) by the distance t / (1 - t) from its finite end. */
function firstPanel(f: Integrand, from: number, to: number): Panel {
  if (Number.isFinite(to - from)) return panel(f, from, to);
  const [start, direction] = to === Infinity ? [from, 1] : [to, -1];
  return panel((t) => f(start + direction * t / (1 - t)) / ((1 - t) * (1 - t)), 0, 1);
}

function panel(f: Integrand, from: number, to: number): Panel {
  const [coarse, value] = [COARSE, FINE].map(({ nodes, weights }) => {
    let total = 0;
    for (let i = 0; i < nodes.length; i++) total += weights[i] * f(from + (to - from) * nodes[i]);
    return total * (to - from);
  });
  return { f, from, to, value, error: Math.abs(value - coarse) };
}
