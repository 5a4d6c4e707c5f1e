/** Throws `Cannot <action>: "<name>" must be <rule>, but is <value>`. */
export function refuse(action: string, name: string, rule: string, value: unknown): never {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new RangeError(`Cannot ${action}: "${name}" must be ${rule}, but is ${shown}`);
}

/** Refuses anything but an integer from `least` to `most`. */
export function requireInteger(
  action: string,
  name: string,
  value: number,
  least: number,
  most = Infinity,
): void {
  if (!(Number.isInteger(value) && value >= least)) {
    refuse(action, name, `an integer of at least ${least}`, value);
  }
  if (value > most) refuse(action, name, `at most ${brief(most)}`, value);
}

/** Refuses anything but a number from `least` to `most`. */
export function requireBetween(
  action: string,
  name: string,
  value: number,
  least: number,
  most: number,
): void {
  if (!(typeof value === "number" && value >= least && value <= most)) {
    refuse(action, name, `a number from ${brief(least)} to ${brief(most)}`, value);
  }
}

const brief = (limit: number): string => limit < 1e7 ? String(limit) : limit.toExponential();

/** Refuses NaN and the infinities. */
export function requireFinite(action: string, name: string, value: number): void {
  if (!Number.isFinite(value)) refuse(action, name, "a finite number", value);
}

/** Refuses anything but a finite number above zero. */
export function requirePositive(action: string, name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) refuse(action, name, "a number above 0", value);
}

/** Refuses anything but a finite number of at least zero. */
export function requireNonNegative(action: string, name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0)) {
    refuse(action, name, "a number of at least 0", value);
  }
}

/** Refuses anything outside [0, 1]. */
export function requireProbability(action: string, name: string, value: number): void {
  if (!(typeof value === "number" && value >= 0 && value <= 1)) {
    refuse(action, name, "between 0 and 1", value);
  }
}

/** Refuses anything but a number strictly between 0 and 1. */
export function requireRate(action: string, name: string, value: number): void {
  if (!(typeof value === "number" && value > 0 && value < 1)) {
    refuse(action, name, "above 0 and below 1", value);
  }
}

/** Refuses a list that holds NaN or an infinity, and names the first such entry. */
export function requireAllFinite(action: string, name: string, values: ArrayLike<number>): void {
  if (values instanceof Float64Array && hasFiniteSum(values)) return;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) requireFinite(action, `${name}[${i}]`, values[i]);
  }
}

/** A loop that meets one kind of list, and has no branch, is several times as fast. */
function hasFiniteSum(values: Float64Array): boolean {
  let total = values.length & 1 ? values[0] : 0;
  for (let i = values.length - 1; i > 0; i -= 2) total += values[i] + values[i - 1];
  return Number.isFinite(total);
}
