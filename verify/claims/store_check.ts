import type { Check, StoredNumber } from "../result/result.ts";
import { store } from "../result/round.ts";

/** Rounds a check's figures to the digits that its resolution or tolerance gives them. */
export function storeCheck(check: Check): Check<StoredNumber> {
  const { theory, estimate, standardError, interval, resolution, tolerance, rivals } = check;
  if (theory === undefined || estimate === undefined) return check;
  const size = Math.max(Math.abs(theory), Math.abs(estimate));
  const isExact = resolution === undefined;
  // A failed exact check keeps every digit, since the fault may lie in the last ones.
  const unit = !isExact
    ? resolution / 1000
    : check.verdict === "confirmed"
    ? Math.max(tolerance!, size * 1e-6)
    : 0;
  function measured(value: number): StoredNumber {
    const digits = Math.round(Math.log10(Math.abs(value) / unit)) || 1;
    return store(value, { digits: Math.min(10, Math.max(1, digits)), floor: unit });
  }
  const given = (value: number): StoredNumber => store(value, { floor: unit });
  const brief = (value?: number): StoredNumber | undefined =>
    value ? store(value, { digits: 3, floor: 0 }) : undefined;
  return {
    ...check,
    theory: isExact || resolution < size * 1e-4 ? measured(theory) : given(theory),
    estimate: measured(estimate),
    standardError: standardError === undefined
      ? undefined
      : store(standardError, { digits: 2, floor: unit / 1000 }),
    interval: interval && [measured(interval[0]), measured(interval[1])],
    resolution: brief(resolution),
    tolerance: brief(tolerance),
    rivals: rivals &&
      Object.fromEntries(Object.entries(rivals).map(([name, rival]) => [name, given(rival)])),
  };
}
