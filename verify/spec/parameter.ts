import { InputError } from "../../lib/input_error.ts";
import type { Parameter, ParameterOptions, ParameterValue } from "../result/result.ts";

/** Declares the parameters of a spec. */
export const parameter: {
  /** Any finite number within the limits. */
  number(value: number, options?: ParameterOptions): Parameter<number>;
  /** A whole number within the limits. */
  integer(value: number, options?: ParameterOptions): Parameter<number>;
  /** Distinct numbers, each within the limits, written `1,10,100` on the command line. */
  list(values: readonly number[], options?: ParameterOptions): Parameter<readonly number[]>;
} = {
  number: (value, options) => declare("number", value, options),
  integer: (value, options) => declare("integer", value, options),
  list: (values, options) => declare("list", values, options),
};

/** An infinite limit is no limit, and a result could not hold it. */
function declare<Value extends ParameterValue>(
  type: Parameter["type"],
  value: Value,
  options: ParameterOptions = {},
): Parameter<Value> {
  const finite = Object.entries(options).filter(([, x]) => x !== Infinity && x !== -Infinity);
  return { type, default: value, ...Object.fromEntries(finite) };
}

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

/** Whether a parameter may take a value. */
export function allows(rule: Parameter, value: ParameterValue): boolean {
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
