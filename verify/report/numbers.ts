import { scientific } from "../figures/ticks.ts";
import type { StoredNumber } from "../result/result.ts";
import { round } from "../result/round.ts";
import { type Markup, markup } from "./markup.ts";

/** A number as it is read: "−1,234.5", or "2.1" with an exponent of -11. */
interface Numeral {
  readonly digits: string;
  readonly exponent?: number;
}

/** How finely to show a number. */
export interface NumberStyle {
  /** Significant digits; 4 by default. The whole part is never rounded away. */
  readonly digits?: number;
  /** A fixed count of decimals, which overrides `digits`. */
  readonly decimals?: number;
  /** How many significant digits were stored, if more than it shows. No zero is added past them. */
  readonly known?: number;
}

/** A number for a page, with a true minus sign and a raised power of ten. */
export function numberHtml(value: StoredNumber, style?: NumberStyle): Markup {
  return htmlOf(numeral(Number(value), style));
}

/** A Monte Carlo figure and its standard error, to the digits that the error leaves it. */
export function estimateHtml(value: number, standardError: number, style?: NumberStyle): Markup {
  if (!(standardError > 0)) return numberHtml(value, style);
  const { numerals: [shown, error], power } = earned(value, standardError, style);
  const pair = markup`${htmlOf(shown)} <span class="error">± ${htmlOf(error)}</span>`;
  const factor = power !== 0 && htmlOf({ digits: "1", exponent: power });
  return markup`<span class="whole">${
    factor ? markup`(${pair})\u2009×\u2009${factor}` : pair
  }</span>`;
}

/** What stands around a number in a formula. */
interface TexSetting {
  /** A power follows. */
  readonly isBase?: boolean;
  /** An operator stands beside it. */
  readonly isOperand?: boolean;
  readonly standardError?: number;
  readonly known?: number;
}

/** A number for a formula, as one TeX group, in brackets where it could be misread. */
export function numberTex(value: number, setting: TexSetting = {}): string {
  const { isBase, isOperand, standardError = 0, known } = setting;
  const { numerals, power } = standardError > 0
    ? earned(value, standardError, { known })
    : { numerals: [numeral(value)], power: 0 };
  const tex = numerals.map(({ digits, exponent }) => {
    const plain = digits.replaceAll(",", "{,}").replace("−", "-");
    return exponent === undefined
      ? plain
      : `${digits === "1" ? "" : `${plain}\\times`}10^{${exponent}}`;
  }).join("\\pm");
  const isCompound = numerals.length > 1 || numerals[0].exponent !== undefined;
  // Wrapped so that it also stands inside an author's \text{…}.
  const group = isCompound ? `\\text{$${power ? `(${tex})\\times10^{${power}}` : tex}$}` : tex;
  const isAmbiguous = isBase && (value < 0 || isCompound) ||
    isOperand && numerals.length > 1 && !power;
  return isAmbiguous ? `{(${group})}` : `{${group}}`;
}

/** How many decimals give a number so many significant digits. */
export function decimalsFor(value: number, digits: number): number {
  return Math.max(0, digits - 1 - scientific(value)[1]);
}

/** A standard error shows one digit, or two if it starts with 1 or 2. */
export function errorDigits(error: number): number {
  return scientific(error)[0] < 3 ? 2 : 1;
}

/** How many significant digits a stored number has. */
export function digitsIn(value: number): number {
  return value.toExponential().replace(/e.*|\D/g, "").length;
}

/** "1 claim" or "12,000 claims". */
export function counted(count: number, noun: string): string {
  return `${numeral(count).digits} ${noun}${count === 1 ? "" : "s"}`;
}

function htmlOf({ digits, exponent }: Numeral): Markup {
  if (exponent === undefined) return markup`${digits}`;
  const power = markup`10<sup>${String(exponent).replace("-", "−")}</sup>`;
  return markup`<span class="whole">${digits !== "1" && `${digits}\u2009×\u2009`}${power}</span>`;
}

/** A value stops at the same place as its error. Tiny or huge ones share a power of ten. */
function earned(
  value: number,
  error: number,
  style: NumberStyle = {},
): { numerals: Numeral[]; power: number } {
  const [, exponent] = scientific(error), size = Math.max(Math.abs(value), error);
  const decimals = style.decimals ?? errorDigits(error) - 1 - exponent;
  if (decimals > 6 && size < 1e-3 || size >= 1e7 && decimals < -2) {
    const [, power] = scientific(size);
    const scaled = (number: number): number =>
      Number(`${scientific(number)[0]}e${scientific(number)[1] - power}`);
    return { ...earned(scaled(value), scaled(error), { known: style.known }), power };
  }
  const known = Math.max(style.known ?? 0, digitsIn(value));
  const stored = value === 0 ? decimals : Math.min(decimals, decimalsFor(value, known));
  // Where the value was stored more coarsely than its error, the error still shows a digit.
  const places = Math.max(stored, Math.min(decimals, -exponent));
  const fixed = (number: number, places: number): Numeral => ({
    digits: places >= 0
      ? decimal(number, places, places)
      : decimal(Math.round(number / 10 ** -places) * 10 ** -places, 0, 0),
  });
  const shownError = places > 12
    ? numeral(error, { digits: errorDigits(error) })
    : fixed(error, places);
  return { numerals: [fixed(value, stored), shownError], power: 0 };
}

function numeral(value: number, { digits = 4, decimals, known = 0 }: NumberStyle = {}): Numeral {
  if (Number.isNaN(value)) return { digits: "NaN" };
  if (!Number.isFinite(value)) return { digits: value < 0 ? "−∞" : "∞" };
  const size = Math.abs(value);
  if (decimals !== undefined && size < 1e15) {
    // What is not zero must not look it.
    if (size > 0 && Number(size.toFixed(decimals)) === 0) return numeral(value, { digits: 2 });
    const stored = size === 0 ? decimals : decimalsFor(value, Math.max(known, digitsIn(value)));
    return { digits: decimal(value, Math.min(decimals, stored), untied(value, decimals)) };
  }
  if (Number.isInteger(value) && size < 1e15) return { digits: decimal(value, 0, 0) };
  const rounded = digits > 10
    ? Number(value.toPrecision(Math.min(digits, 17)))
    : round(value, { digits });
  // A probability of 0.99999 is not a certainty.
  if (rounded === 1 && digits < 10 && round(value, { digits: 10 }) !== 1) {
    return numeral(value, { digits: digits + 1 });
  }
  if (Math.abs(rounded) >= 1e-4 && (size < 1e7 || decimalsFor(value, digits) > 0)) {
    const settled = digits > 10 ? value : round(value, { digits: 10 });
    return { digits: decimal(settled, 0, untied(settled, decimalsFor(value, digits))) };
  }
  const [mantissa, exponent] = scientific(Number(rounded.toPrecision(Math.min(digits, 17))));
  return { digits: decimal(mantissa, 0, digits), exponent };
}

/** A stored 0.05455 may have been 0.054545 or 0.054554, so its last 5 is shown, not rounded. */
function untied(value: number, decimals: number): number {
  const isTie = decimalsFor(value, digitsIn(value)) === decimals + 1 &&
    /5e/.test(value.toExponential());
  return isTie ? decimals + 1 : decimals;
}

const FORMATS = new Map<string, Intl.NumberFormat>();

function decimal(value: number, least: number, most: number): string {
  // Making a format costs far more than using one.
  const key = `${least} ${most}`;
  const format = FORMATS.get(key) ?? new Intl.NumberFormat("en-US", {
    minimumFractionDigits: Math.min(least, 20),
    maximumFractionDigits: Math.min(most, 20),
    signDisplay: "negative",
  });
  FORMATS.set(key, format);
  return format.format(value).replace("-", "−");
}
