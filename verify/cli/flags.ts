import { InvalidArgumentError } from "commander";
import type { ParameterValue } from "../result/result.ts";

/** NaN for an empty text, which `Number` would read as zero. */
function toNumber(text: string): number {
  return text.trim() === "" ? NaN : Number(text);
}

export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function errorRate(text: string): number {
  const value = toNumber(text);
  if (value >= 1e-15 && value < 0.5) return value;
  throw new InvalidArgumentError("It must be a number from 1e-15 to below 0.5.");
}

/** Adds one `NAME=VALUE` to the earlier ones. */
export function setting(
  text: string,
  earlier: Record<string, ParameterValue> = {},
): Record<string, ParameterValue> {
  const [, name, value] = text.match(/^\s*([^=]+?)\s*=(.*)$/s) ?? [];
  const numbers = value?.split(",").map(toNumber);
  if (!name || numbers.some(Number.isNaN)) {
    throw new InvalidArgumentError(
      "Write NAME=NUMBER, as in rho=0.5, or a list, as in gammas=1,10,100.",
    );
  }
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`"${name}" is set twice.`);
  return { ...earlier, [name]: numbers.length === 1 ? numbers[0] : numbers };
}

export function commaList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}

export function shard(text: string): [index: number, count: number] {
  const [index, count] = text.match(/^(\d+)\/(\d+)$/)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= 10_000) return [index, count];
  throw new InvalidArgumentError("Write I/N, as in 2/8, with I from 1 to N and N at most 10000.");
}
