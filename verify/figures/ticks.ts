// Ticks are worked out from decimal digits, so that no platform's Math.pow can move one.
import { range } from "../../lib/statistics/sequences.ts";
import { round } from "../result/round.ts";
import { raised } from "./svg_canvas.ts";

/** A labelled place on an axis. */
export interface Tick {
  readonly value: number;
  readonly label: string;
}

/** The leading digits and the power of ten of a number: 2500 gives 2.5 and 3. */
export function scientific(value: number): [mantissa: number, exponent: number] {
  const [mantissa, exponent] = value.toExponential().split("e");
  return [Number(mantissa), Number(exponent)];
}

/** At most `count` + 1 multiples of 1, 2 or 5 times a power of ten, from `min` to `max`. */
export function linearTicks(
  [min, max]: readonly number[],
  { count, whole = false }: { count: number; whole?: boolean },
): number[] {
  const [mantissa, exponent] = scientific(
    round(Math.max((max - min) / count, whole ? 1 : 0), { digits: 10 }),
  );
  const factor = [1, 2, 5, 10].find((candidate) => candidate >= mantissa)!;
  const steps = (value: number): number => {
    const exact = value / Number(`${factor}e${exponent}`);
    return Math.abs(exact) < 1e7 ? round(exact, { digits: 10 }) : exact;
  };
  return range(Math.ceil(steps(min)), Math.floor(steps(max)))
    .map((multiple) => Number(`${multiple * factor}e${exponent}`));
}

/** Powers of ten, thinned out when they are many and filled in when they are few. */
export function logTicks([min, max]: readonly number[], count: number): number[] {
  const exponents = [min, max].map((end) => scientific(round(end, { digits: 10 }))[1]);
  const within = (mantissas: number[], powers: number[]): number[] =>
    powers.flatMap((power) => mantissas.map((mantissa) => Number(`${mantissa}e${power}`)))
      .filter((value) => value >= min * (1 - 1e-9) && value <= max * (1 + 1e-9));
  const all = range(exponents[0], exponents[1]);
  if (within([1], all).length >= 4) {
    return within([1], linearTicks(exponents, { count, whole: true }));
  }
  const filled = [within([1, 2, 5], all), within([1, 3], all), within([1], all)]
    .find((ticks) => ticks.length <= count + 1)!;
  return filled.length >= 3 ? filled : linearTicks([min, max], { count });
}

/** Labels in one style for the whole axis: decimals where they are short, else powers of ten. */
export function labelTicks(values: readonly number[], isLog: boolean): Tick[] {
  const sizes = values.map(Math.abs).filter(Boolean);
  const largest = Math.max(...sizes);
  // Far from zero, as with times, a power of ten would save nothing.
  const areLong = largest < 1e16 && sizes.some((size) => String(scientific(size)[0]).length > 5);
  const isPlain = isLog && !areLong
    ? sizes.every((size) => size >= 1e-3 && size <= 1e4)
    : largest >= 1e-3 && (largest < 1e6 || areLong);
  const decimals = (value: number): number => {
    const [mantissa, exponent] = scientific(Math.abs(value));
    return Math.min(20, Math.max(0, String(mantissa).replace(".", "").length - 1 - exponent));
  };
  const shared = Math.max(0, ...values.map(decimals));
  return values.map((value) => {
    const [mantissa, exponent] = scientific(value);
    const plain = value.toLocaleString("en-US", {
      minimumFractionDigits: isLog ? decimals(value) : shared,
      maximumFractionDigits: 20,
      useGrouping: largest >= 1e4,
    });
    const power = value === 0
      ? "0"
      : `${mantissa === 1 ? "" : `${mantissa}×`}10${raised(exponent)}`;
    return { value, label: (isPlain ? plain : power).replace("-", "−") };
  });
}
