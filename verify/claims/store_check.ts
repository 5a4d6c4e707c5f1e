import type { Check, StoredNumber } from "../result/result.ts";
import { store } from "../result/round.ts";

/** Rounds a check's figures to the digits that its resolution or tolerance gives them. */
export function storeCheck(check: Check): Check<StoredNumber> {
  const { theory, estimate, standardError, interval, resolution, tolerance, rivals } = check;
  if (theory === undefined) return check;
  const isExact = resolution === undefined, isConfirmed = check.verdict === "confirmed";
  // A failed exact check keeps the digits that differ, however far down they are.
  const unit = !isExact
    ? resolution / 1000
    : isConfirmed
    ? tolerance! / 100
    : Math.min(Math.abs(estimate! - theory) / 100, Math.abs(theory) * 1e-9);
  function toUnit(value: number, fewest: number): StoredNumber {
    const earned = Math.round(Math.log10(Math.abs(value) / unit)) || 0;
    const digits = Math.max(fewest, Math.min(earned, isExact && isConfirmed ? 6 : 17));
    return digits <= 10 || !Number.isFinite(value)
      ? store(value, { digits })
      : Number(value.toPrecision(digits));
  }
  const given = (value: number): StoredNumber => toUnit(value, isExact ? 2 : 6);
  // This far below the resolution, a mean of draws is what is left of rounding.
  const measured = (value: number): StoredNumber =>
    !isExact && Math.abs(value) < unit * 1e-9 ? 0 : toUnit(value, isExact ? 2 : 1);
  const brief = (value: number | undefined, digits: number): StoredNumber | undefined =>
    value === undefined ? undefined : store(value, { digits });
  return {
    ...check,
    theory: given(theory),
    bound: check.bound && given(check.bound),
    estimate: estimate === undefined ? undefined : measured(estimate),
    standardError: brief(standardError && standardError < unit * 1e-9 ? 0 : standardError, 2),
    interval: interval && [measured(interval[0]), measured(interval[1])],
    resolution: brief(resolution, 3),
    tolerance: brief(tolerance || undefined, 3),
    rivals: rivals &&
      Object.fromEntries(Object.entries(rivals).map(([name, rival]) => [name, given(rival)])),
  };
}
