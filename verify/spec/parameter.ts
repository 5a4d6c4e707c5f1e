import { InputError } from "../../lib/input_error.ts";
import type { ParameterValue } from "../result/result.ts";

/** What a parameter means, and the values that it may take. */
export interface ParameterOptions {
  /** A few words for `assay list`. */
  readonly about?: string;
  /** An exclusive lower limit. */
  readonly above?: number;
  /** An inclusive lower limit. */
  readonly atLeast?: number;
  /** An exclusive upper limit. */
  readonly below?: number;
  /** An inclusive upper limit. */
  readonly atMost?: number;
}

/** A number that a variant of the spec may change. */
export interface Parameter<Value extends ParameterValue = ParameterValue> extends ParameterOptions {
  /** What sort of value it takes. */
  readonly type: "number" | "integer" | "list";
  /** The value in the book. */
  readonly default: Value;
}

/** Declares the parameters of a spec. */
export const parameter: {
  /** Any finite number within the limits. */
  number(value: number, options?: ParameterOptions): Parameter<number>;
  /** A whole number within the limits. */
  integer(value: number, options?: ParameterOptions): Parameter<number>;
  /** Distinct numbers, each within the limits, written `1,10,100` on the command line. */
  list(values: readonly number[], options?: ParameterOptions): Parameter<readonly number[]>;
} = {
  number: (value, options) => ({ type: "number", default: value, ...options }),
  integer: (value, options) => ({ type: "integer", default: value, ...options }),
  list: (values, options) => ({ type: "list", default: values, ...options }),
};

const LONGEST_LIST = 100;
const NOUNS = {
  number: "a number",
  integer: "an integer",
  list: `a list of up to ${LONGEST_LIST} distinct numbers`,
};

/** The allowed values in words: "a number above 0 and below 1". */
export function describeParameter({ type, above, atLeast, below, atMost }: Parameter): string {
  const limits = Object.entries({ above, "at least": atLeast, below, "at most": atMost })
    .filter(([, limit]) => limit !== undefined).map((limit) => limit.join(" "));
  return [NOUNS[type], limits.join(" and ")].filter(Boolean).join(", ");
}

/** Every parameter's value: the chosen one, checked, or else the default. */
export function resolveParameters(
  declared: Readonly<Record<string, Parameter>>,
  chosen: Readonly<Record<string, ParameterValue>>,
): Record<string, ParameterValue> {
  const unknown = Object.keys(chosen).find((name) => !Object.hasOwn(declared, name));
  if (unknown !== undefined) throw unknownParameter(unknown, Object.entries(declared));
  return Object.fromEntries(
    Object.entries(declared).map(([name, rule]) => {
      const given = Object.hasOwn(chosen, name) ? chosen[name] : rule.default;
      const value = rule.type === "list" ? [given].flat() : given;
      if (!allows(rule, value)) {
        throw new InputError(`"${name}" must be ${describeParameter(rule)}, but is ${given}`);
      }
      return [name, value];
    }),
  );
}

/** The error for a name that is not among `known`, which it lists. */
export function unknownParameter(
  name: string,
  known: readonly (readonly [string, Parameter])[],
): InputError {
  const lines = new Set(
    known.map(([each, rule]) =>
      `\n  ${each}: ${describeParameter(rule)} (default ${rule.default})`
    ),
  );
  const allowed = lines.size > 0
    ? `The allowed ones are:${[...lines].join("")}`
    : "There are none to set.";
  return new InputError(`There is no parameter "${name}". ${allowed}`);
}

function allows(rule: Parameter, value: ParameterValue): boolean {
  const { type, above = -Infinity, atLeast = -Infinity, below = Infinity, atMost = Infinity } =
    rule;
  const values = [value].flat();
  if (type !== "list" && typeof value !== "number") return false;
  return values.length >= 1 && values.length <= LONGEST_LIST &&
    new Set(values).size === values.length &&
    values.every((x) =>
      (type === "integer" ? Number.isInteger(x) : Number.isFinite(x)) && x > above &&
      x >= atLeast && x < below && x <= atMost
    );
}
