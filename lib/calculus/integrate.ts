import { refuse, requireBetween } from "../arguments.ts";
import { sum } from "../statistics/summaries.ts";
import { gaussLegendre } from "./gauss_legendre.ts";

/** Where and how finely to integrate. */
export interface IntegrateOptions {
  /** The lower limit, which may be -Infinity. */
  readonly from: number;
  /** The upper limit, which may be Infinity. */
  readonly to: number;
  /**
   * Where `f` has narrow peaks. One that is narrower than a hundredth of its distance from every
   * limit, every break and 0 can go unseen. Naming kinks and jumps as well saves time.
   */
  readonly breaks?: readonly number[];
  /** The error allowed, relative to the integral of |f|; 1e-11 by default. */
  readonly tolerance?: number;
}

type Integrand = (x: number) => number;

/** A value of the integrand near a panel's end, where the rules have no node. */
interface Witness {
  readonly at: number;
  readonly value: number;
}

interface Panel {
  readonly f: Integrand;
  readonly from: number;
  readonly to: number;
  readonly witnesses: readonly Witness[];
  readonly value: number;
  /** The integral of |f|. */
  readonly size: number;
  readonly error: number;
}

const COARSE = gaussLegendre(7, [0, 1]), FINE = gaussLegendre(16, [0, 1]);
const BARYCENTRIC = FINE.nodes.map((t, i) => (-1) ** i * Math.sqrt(t * (1 - t) * FINE.weights[i]));
const MOST_PANELS = 5000;
/** The distance at which an infinite stretch is folded onto (0, 1]. */
const FOLD = 2 ** 40;
/** On a range wider than this, finding nothing is no evidence that there is nothing. */
const WIDEST_SEARCHED = 1000;
/**
 * How many integrals are under way. An inner one runs thousands of times, and is rightly 0 far
 * out, so it looks less widely and leaves it to the outer one to doubt a 0.
 */
let depth = 0;

/**
 * The integral of `f`, by adaptive Gauss-Legendre quadrature. It throws if it cannot converge, or
 * if it finds nothing but zeros on a wide range with no `breaks`.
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
  requireBetween("integrate", "from", from, -Infinity, Infinity);
  if (!(from <= to)) refuse("integrate", "to", `at least "from", which is ${from}`, to);
  requireBetween("integrate", "tolerance", tolerance, Number.MIN_VALUE, Number.MAX_VALUE);
  breaks.forEach((x, i) => requireBetween("integrate", `breaks[${i}]`, x, -Infinity, Infinity));
  if (from === to) return 0;
  try {
    return refine(f, { from, to, breaks, tolerance }, depth++ > 0);
  } finally {
    depth--;
  }
}

/** Halves the panels with the largest errors until the total is within the tolerance. */
function refine(f: Integrand, options: Required<IntegrateOptions>, isInner: boolean): number {
  const { from, to, breaks, tolerance } = options;
  const inner = [...new Set([0, ...breaks])].filter((x) => from < x && x < to);
  const ends = [from, ...inner.sort((a, b) => a - b), to];
  let panels = ends.slice(1).flatMap((end, i) => {
    const start = ends[i], middle = start / 2 + end / 2;
    return [start, end].filter(Number.isFinite).flatMap((anchor) =>
      ladder(f, anchor, middle, isInner)
    );
  });
  const fail = (reason: string): Error =>
    new RangeError(`Cannot integrate from ${from} to ${to}: ${reason}`);

  for (const most = MOST_PANELS + panels.length;;) {
    const total = (key: "value" | "size" | "error"): number => sum(panels.map((each) => each[key]));
    const size = total("size"), error = total("error"), allowed = tolerance * size;
    const broken = panels.find((each) => !Number.isFinite(each.error));
    if (broken?.f === f) refuse("integrate", "f", `finite near ${broken.from}`, broken.value);
    // Far out, a cliff is where a tail that does not converge leaves the range of doubles.
    const isCutOff = panels.some((each) => each.f !== f && each.to < each.from * (1 + 1e-6));
    if (broken || isCutOff) throw fail("the tail falls too slowly, or f overflows in it");
    if (isInner ? error <= allowed + 1e-310 : size > 0 && error <= allowed) return total("value");
    if (panels.length > most) {
      if (size + error > 0) throw fail(`no convergence to a "tolerance" of ${tolerance}`);
      if (breaks.length > 0 || to - from <= WIDEST_SEARCHED) return 0;
      throw fail(`f is 0 at every point tried; say in "breaks" where it may not be`);
    }
    const share = allowed / panels.length;
    panels = panels.flatMap((each) => each.error > share || error === 0 ? halves(each) : each);
  }
}

/** Panels from `anchor` to `end` that widen as they go, so that every scale has nodes. */
function ladder(f: Integrand, anchor: number, end: number, isSparse: boolean): Panel[] {
  const direction = Math.sign(end - anchor), reach = Math.abs(end - anchor), panels: Panel[] = [];
  const at = (distance: number): number => anchor + direction * distance;
  let near = anchor, witnesses: Witness[] = [], size = 0;
  const first = Math.min(reach, Math.max(1, Math.abs(anchor) * 1e-12));
  for (let distance = first * 1e-30; distance < first / 256; distance = 16 * distance || 1e-323) {
    if (at(distance) !== anchor) witnesses.push(witness(f, at(distance)));
  }
  const [close, denseUpTo, wide] = isSparse ? [4, 2 ** 10, 1024] : [2, 2 ** 20, 16];
  for (let distance = first; near !== end; distance *= distance < denseUpTo ? close : wide) {
    const isFolded = reach === Infinity && distance > FOLD * first;
    const far = isFolded || distance >= reach ? end : at(distance), fold = near - anchor;
    const edge = isFolded ? [] : [witness(f, far)];
    const next = isFolded
      ? panel((t) => f(anchor + fold / t) * Math.abs(fold / t) / t, 0, 1, [])
      : panel(f, Math.min(near, far), Math.max(near, far), [...witnesses, ...edge]);
    // Long after it has died away, exp(x) * density(x) turns into Infinity * 0.
    const hasDied = reach === Infinity && size > 0 && panels.at(-1)!.size < size * Number.EPSILON;
    if (hasDied && !Number.isFinite(next.size)) break;
    panels.push(next);
    near = far, witnesses = edge, size += next.size;
  }
  return panels;
}

const witness = (f: Integrand, at: number): Witness => ({ at, value: f(at) });

function halves({ f, from, to, witnesses }: Panel): Panel[] {
  const middle = from / 2 + to / 2, cut = witness(f, middle);
  return [
    panel(f, from, middle, [...witnesses.filter(({ at }) => at < middle), cut]),
    panel(f, middle, to, [cut, ...witnesses.filter(({ at }) => at > middle)]),
  ];
}

function panel(f: Integrand, from: number, to: number, witnesses: Witness[]): Panel {
  const width = to - from, valueAt = (t: number): number => f(from + width * t);
  const values = FINE.nodes.map(valueAt);
  let value = 0, size = 0, coarse = 0, unseen = 0;
  values.forEach((each, i) => {
    value += FINE.weights[i] * each;
    size += FINE.weights[i] * Math.abs(each);
  });
  COARSE.nodes.forEach((t, i) => coarse += COARSE.weights[i] * valueAt(t));
  for (const { at, value: seen } of witnesses) {
    const t = (at - from) / width, inset = Math.min(t, 1 - t);
    // Next to a limit, (1 - cos x) / x^2 is rounding noise. Only a spike is believed there.
    if (inset > 0 && inset < 1e-4 && Math.abs(seen) < 8 * size) continue;
    const gap = Math.abs(seen - interpolate(values, t));
    if (Number.isFinite(gap)) unseen = Math.max(unseen, gap * FINE.nodes[0]);
  }
  const error = (Math.abs(value - coarse) + unseen) * width;
  return { f, from, to, witnesses, value: value * width, size: size * width, error };
}

/** The polynomial through the values at the fine nodes, which is what the fine rule integrates. */
function interpolate(values: readonly number[], t: number): number {
  let above = 0, below = 0;
  for (let i = 0; i < values.length; i++) {
    const weight = BARYCENTRIC[i] / (t - FINE.nodes[i]);
    above += weight * values[i];
    below += weight;
  }
  return above / below;
}
