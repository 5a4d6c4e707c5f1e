// What the boxes and sliders of a live page mean. The build and the browser both read this.
import type { DataFile } from "../../lib/datasets/data_file.ts";
import { InputError } from "../../lib/input_error.ts";
import type { Parameter, ParameterValue } from "../result/result.ts";
import { allows, describeParameter } from "../spec/parameter.ts";

/** What a page tells its script. */
export interface PageSettings {
  readonly alpha: number;
  /** The rule of each box, the seed's too. Its default is the value in the page's own run. */
  readonly fields: Readonly<Record<string, Parameter>>;
  /** The file that the page's own run read, which the report does not hold. */
  readonly dataFile?: string;
  /** The address of each script. */
  readonly scripts: readonly string[];
  /** The media query under which figures are drawn narrow. */
  readonly phone: string;
}

/** The value in a box or an address. Throws an InputError that says what is allowed. */
export function readField(name: string, rule: Parameter, text: string): ParameterValue {
  // `Number` would read an empty text as zero.
  const numbers = text.split(",").map((item) => item.trim() ? Number(item.replace("−", "-")) : NaN);
  const value = rule.type === "list" || numbers.length > 1 ? numbers : numbers[0];
  if (allows(rule, value) && (name !== "seed" || Number.isSafeInteger(value))) return value;
  const given = text.trim() && `, but is ${text.length > 40 ? `${text.slice(0, 40)}…` : text}`;
  throw new InputError(`${name} must be ${describeParameter(rule)}${given}.`);
}

/** How to read a data file, from the boxes that are named like the command line's flags. */
export function readChoices(text: (flag: string) => string): Partial<DataFile> {
  const list = (flag: string): string[] | undefined =>
    text(flag) ? text(flag).split(",").map((item) => item.trim()) : undefined;
  const header = text("header"), classes = list("classes");
  if (!/^(none|[1-9]\d*|)$/.test(header)) {
    throw new InputError('--header must be a line number, or "none".');
  }
  if (classes && classes.length !== 2) throw new InputError("--classes must name two, as in A,B.");
  return {
    label: text("label") || undefined,
    features: list("features"),
    header: header === "none" ? header : Number(header) || undefined,
    classes: classes as [string, string] | undefined,
    dropMissing: text("drop-missing") !== "" || undefined,
  };
}

/** A slider's own scale. On a logarithmic one, a position is the value's logarithm. */
export interface Scale {
  readonly min: number;
  readonly max: number;
  readonly step: number;
  positionOf(value: number): number;
  valueAt(position: number): number;
}

/** A scale of round values, all of which the parameter allows. */
export function scaleOf(rule: Parameter): Scale {
  const start = rule.default as number, isWhole = rule.type === "integer";
  const lower = Math.max(rule.atLeast ?? -Infinity, rule.above ?? -Infinity);
  const upper = Math.min(rule.atMost ?? Infinity, rule.below ?? Infinity);
  // Where there is no limit, the box can still go further than the slider.
  const reach = 3 * Math.abs(start) || (isWhole ? 10 : 1);
  const low = lower > -Infinity ? lower : start - reach;
  const high = upper < Infinity ? upper : start + reach;
  const tidy = (value: number, digits: number): number => Number(value.toPrecision(digits));

  const least = low > 0 ? low : start / 100;
  // On an even scale, such a default would sit at the very end.
  if (low >= 0 && start > 0 && high >= 20 * start) {
    const valueAt = (position: number): number => {
      const rounded = tidy(10 ** position, 2), value = isWhole ? Math.round(rounded) : rounded;
      const within = Math.min(Math.max(value, low), high);
      return allows(rule, within) ? within : start;
    };
    const position = (value: number, inward: number, limit?: number): number =>
      tidy((Math.round(Math.log10(value) * 20) + (limit === undefined ? 0 : inward)) / 20, 6);
    const min = position(least, 1, rule.above), max = position(high, -1, rule.below);
    return { min, max, step: 0.05, positionOf: Math.log10, valueAt };
  }
  const [digit, power] = ((high - low) / 100 || 1).toExponential(6).split("e").map(Number);
  const fine = Number(`${digit < 5 ? 1 : 5}e${power}`), step = isWhole ? 1 : fine;
  const end = (steps: number, inward: number): number =>
    tidy((allows(rule, tidy(steps * step, 12)) ? steps : steps + inward) * step, 12);
  const min = end(Math.round(low / step), 1), max = end(Math.round(high / step), -1);
  return { min, max, step, positionOf: (value) => value, valueAt: (position) => position };
}
