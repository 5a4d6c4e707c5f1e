import { refuse, requireFinite, requireNonNegative, requirePositive } from "../../lib/arguments.ts";
import type { Random } from "../../lib/random/random.ts";
import type { Check } from "../result/result.ts";
import type { Rivals, Sharpness } from "./options.ts";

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
  readonly rivals?: Rivals;
}

/** What a method found: the verdict and the figures behind it. */
export type Finding = Omit<Check, keyof Target | "label" | "quantity">;

const ACTION = "state a claim";

/** Checks that the claim is sharp enough to mean something, then applies the audit's shift. */
export function aim(
  claimed: Sharpness & Pick<Target, "relation" | "theory" | "rivals">,
  { shift, range }: { shift: Context["shift"]; range?: Interval },
): Target {
  const { relation, theory, resolution, tolerance = 0, rivals } = claimed;
  requireFinite(ACTION, relation === "equals" ? "theory" : "bound", theory);
  requirePositive(ACTION, "resolution", resolution);
  requireNonNegative(ACTION, "tolerance", tolerance);
  const target = { relation, theory, tolerance, resolution, rivals };
  if (range && confirms(target, range)) {
    refuse(
      ACTION,
      "resolution",
      `small enough that a mean in [${range.join(", ")}] can fail`,
      resolution,
    );
  }
  for (const [name, rival] of Object.entries(rivals ?? {})) {
    requireFinite(ACTION, `rivals[${name}]`, rival);
    // A rival at exactly the resolution is ruled out, give or take rounding.
    if (confirms({ ...target, resolution: resolution * (1 - 1e-9) }, [rival, rival])) {
      refuse(
        ACTION,
        "resolution",
        `small enough to tell ${theory} from ${name} (${rival})`,
        resolution,
      );
    }
  }
  if (shift === 0 || relation !== "equals") return target;
  // The move uses up the tolerance: the truth may lie anywhere within it.
  return { relation, theory: theory + shift * (resolution + tolerance), tolerance: 0, resolution };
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
  return lower > least - target.resolution && upper < most + target.resolution;
}

/** Whether the interval rules out every value for which the claim is true. */
export function refutes(target: Target, [lower, upper]: Interval): boolean {
  const [least, most] = trueZone(target);
  return upper < least || lower > most;
}

/** Why a check ran out of draws, and about how many would have been enough. */
export function tooFewDraws(used: number, needed: number): string {
  const enough = Number(Math.max(needed, 2 * used).toPrecision(2));
  return `${used} draws are too few to decide at this resolution: it needs about ${enough}`;
}
