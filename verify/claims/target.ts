import { refuse } from "../../lib/arguments.ts";
import type { Random } from "../../lib/random/random.ts";
import type { Check } from "../result/result.ts";
import type { Sharpness } from "./options.ts";

export type Interval = readonly [number, number];

/** What the harness gives each check. */
export interface Context {
  readonly rng: Random;
  readonly alpha: number;
  /** The power audit moves each two-sided theory down (-1) or up (1), out of reach of the truth. */
  readonly shift: -1 | 0 | 1;
}

/** What a statistical check must decide. */
export interface Target {
  readonly relation: NonNullable<Check["relation"]>;
  readonly theory: number;
  readonly tolerance: number;
  readonly resolution: number;
  readonly rivals?: Readonly<Record<string, number>>;
  readonly notes?: readonly string[];
}

/** What a method found: the verdict and the figures behind it. */
export type Finding = Omit<Check, keyof Target | "label" | "quantity">;

/** How alpha is spent on false alarms: by the method, and by the two checks of its assumptions. */
export const SHARE_OF_ALPHA = { refuting: 0.98, correlation: 0.01, spread: 0.01 } as const;

const ACTION = "state a claim";

/** Checks that the claim is sharp enough to mean something, then applies the audit's shift. */
export function aim(
  claimed: Sharpness & Pick<Target, "relation" | "theory" | "rivals">,
  { shift, range }: { shift: Context["shift"]; range?: Interval },
): Target {
  const { relation, theory, resolution, tolerance = 0 } = claimed;
  const target = { relation, theory, tolerance, resolution };
  const tooWide = (rule: string): never =>
    refuse(ACTION, "resolution", `small enough ${rule}`, resolution);
  const rounding = 4 * Number.EPSILON * (Math.abs(theory) + tolerance);
  if (resolution <= rounding) {
    refuse(ACTION, "resolution", `wider than the rounding of numbers near ${theory}`, resolution);
  }
  if (relation !== "equals" && range?.every((end) => !refutes(target, [end, end]))) {
    refuse(ACTION, "bound", `one that a value in [${range.join(", ")}] can break`, theory);
  }
  if (range && confirms(target, range)) tooWide(`that a value in [${range.join(", ")}] can fail`);
  // A rival at exactly the resolution is ruled out, give or take rounding.
  const slack = resolution * 1e-9 + rounding, notes: string[] = [];
  const rivals = Object.entries(claimed.rivals ?? {}).filter(([name, rival]) => {
    if (Math.abs(rival - theory) <= slack) {
      notes.push(`The rival "${name}" equals the theory here, so it was dropped.`);
      return false;
    }
    return !confirms({ ...target, resolution: resolution - slack }, [rival, rival]) ||
      tooWide(`to tell ${theory} from ${name} (${rival})`);
  });
  if (shift !== 0 && relation === "equals") {
    // The move uses up the tolerance: the truth may lie anywhere within it.
    return { ...target, theory: theory + shift * (resolution + tolerance), tolerance: 0 };
  }
  return { ...target, rivals: rivals.length > 0 ? Object.fromEntries(rivals) : undefined, notes };
}

/** A distance between laws is 0 under any theory, so the audit's `offset` must move a law. */
export function aimAtNoDistance(
  claimed: Sharpness & Pick<Target, "rivals">,
  { shift }: Context,
): { target: Target; offset: number } {
  const moved = aim({ ...claimed, relation: "equals", theory: 0 }, { shift, range: [0, 1] });
  return { target: { ...moved, theory: 0 }, offset: moved.theory };
}

/** The target in other units: measured from `origin`, in steps of `unit`. */
export function rescaled(target: Target, origin: number, unit: number): Target {
  return {
    relation: target.relation,
    theory: (target.theory - origin) / unit,
    tolerance: target.tolerance / unit,
    resolution: target.resolution / unit,
  };
}

/** A finding about a rescaled target, back in the units of the draws. */
export function unscaled(finding: Finding, origin: number, unit: number): Finding {
  const { estimate, standardError, interval } = finding;
  return {
    ...finding,
    estimate: origin + unit * estimate!,
    standardError: standardError && unit * standardError,
    interval: interval && [origin + unit * interval[0], origin + unit * interval[1]],
  };
}

/** The values for which the claim is true. */
export function trueZone({ relation, theory, tolerance }: Target): Interval {
  return [
    relation === "at most" ? -Infinity : theory - tolerance,
    relation === "at least" ? Infinity : theory + tolerance,
  ];
}

/** Whether the interval rules out everything that is off by the resolution or more. */
export function confirms(target: Target, [lower, upper]: Interval): boolean {
  const [least, most] = trueZone(target);
  return (least === -Infinity || lower > least - target.resolution) &&
    (most === Infinity || upper < most + target.resolution);
}

/** Whether the interval rules out every value for which the claim is true. */
export function refutes(target: Target, [lower, upper]: Interval): boolean {
  const [least, most] = trueZone(target);
  return upper < least || lower > most;
}

/** The level of each limit that may refute: a false alarm needs either of two to fail. */
export function refutingLevel({ relation }: Target, alpha: number): number {
  return SHARE_OF_ALPHA.refuting * alpha / (relation === "equals" ? 2 : 1);
}

/** Why a check ran out of draws, and about how many would have been enough. */
export function tooFewDraws(used: number, needed: number): string {
  const enough = Number(Math.max(needed, 2 * used).toPrecision(2));
  return `${used} draws are too few to decide at this resolution: it needs about ${enough}`;
}

/** A chance in a message, to three digits. */
export function percent(chance: number): string {
  return `${Number((100 * chance).toPrecision(3))}%`;
}
