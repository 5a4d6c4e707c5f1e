import { Random } from "../../lib/random/random.ts";
import type { Parameter, ParameterValue } from "../result/result.ts";
import type { Definition, Values } from "../spec/definition.ts";

/** Ends further apart than this factor are searched on a log scale. */
const WIDE = 20;

/**
 * The settings at which to audit a spec: each end of each parameter with the others at their
 * defaults, then `count` in which all are random. A spec with no parameter has one, the empty one.
 */
export function settingsOf(
  { id, params }: Pick<Definition, "id" | "params">,
  { count, seed }: { count: number; seed: number },
): Values[] {
  const rules = Object.entries(params), rng = new Random(seed).split(id);
  if (rules.length === 0) return [{}];
  const ends = rules.flatMap(([name, rule]) => {
    const [low, high] = endsOf(rule);
    const values = rule.type === "list" ? [[low], [high], [...new Set([low, high])]] : [low, high];
    return values.map((value) => ({ [name]: value }));
  });
  const random = Array.from(
    { length: count },
    () => Object.fromEntries(rules.map(([name, rule]) => [name, randomValue(rule, rng)])),
  );
  return [...ends, ...random];
}

/**
 * The least and the greatest value to try. An exclusive limit is neared to a thousandth of the
 * range, and a missing one is put ten times the size of the default away from it.
 */
export function endsOf(rule: Parameter): [low: number, high: number] {
  const { above = -Infinity, atLeast = -Infinity, below = Infinity, atMost = Infinity } = rule;
  const defaults = [rule.default].flat();
  const least = Math.min(...defaults), most = Math.max(...defaults);
  const reach = 10 * (Math.max(-least, most) || 1);
  const orElse = (limit: number, standIn: number): number => isFinite(limit) ? limit : standIn;
  const low = orElse(Math.max(above, atLeast), least - reach);
  const high = orElse(Math.min(below, atMost), most + reach);
  if (rule.type === "integer") {
    return [
      Math.max(Math.ceil(low), Math.floor(above) + 1),
      Math.min(Math.floor(high), Math.ceil(below) - 1),
    ];
  }
  const step = (high - low) / 1000, tidy = (value: number): number => Number(value.toPrecision(15));
  return [
    low === above ? Math.min(tidy(low + step), least) : low,
    high === below ? Math.max(tidy(high - step), most) : high,
  ];
}

function randomValue(rule: Parameter, rng: Random): ParameterValue {
  const [low, high] = endsOf(rule), isWhole = rule.type === "integer";
  function draw(): number {
    const share = rng.uniform(), top = isWhole ? high + 1 : high;
    // An exclusive limit of 0 says nothing of scale, so only a positive one counts.
    const isWide = (rule.atLeast ?? rule.above ?? 0) > 0 && high > WIDE * low;
    const value = isWide ? low * (top / low) ** share : low + (top - low) * share;
    // As few digits as a person would type, but enough to tell the ends of a narrow range apart.
    const digits = 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(value) / (high - low))) || 0);
    const short = isWhole ? Math.floor(value) : Number(value.toPrecision(Math.min(digits, 15)));
    return Math.min(high, Math.max(low, short));
  }
  if (rule.type !== "list") return draw();
  const length = Math.ceil(rng.uniform() * [rule.default].flat().length) || 1;
  return [...new Set(Array.from({ length }, draw))];
}
