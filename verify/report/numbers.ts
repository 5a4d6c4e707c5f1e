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
}

/** A number for a page, with a true minus sign and a raised power of ten. */
export function numberHtml(value: StoredNumber, style?: NumberStyle): Markup {
  const { digits, exponent } = numeral(Number(value), style);
  if (exponent === undefined) return markup`${digits}`;
  const power = markup`10<sup>${String(exponent).replace("-", "−")}</sup>`;
  return markup`<span class="whole">${digits !== "1" && `${digits}\u2009×\u2009`}${power}</span>`;
}

/** A number for a formula, as one TeX group. `isBase` brackets it if a power could be misread. */
export function numberTex(value: number, { isBase = false }: { isBase?: boolean } = {}): string {
  const { digits, exponent } = numeral(value);
  const plain = digits.replaceAll(",", "{,}").replace("−", "-");
  // Wrapped so that it also stands inside an author's \text{…}.
  const tex = exponent === undefined
    ? plain
    : `\\text{$${digits === "1" ? "" : `${plain}\\times`}10^{${exponent}}$}`;
  return isBase && (value < 0 || exponent !== undefined) ? `{(${tex})}` : `{${tex}}`;
}

/** A Monte Carlo figure, cut at the second digit of its standard error. */
export function estimateHtml(value: number, standardError: number, style?: NumberStyle): Markup {
  if (!(standardError > 0)) return numberHtml(value, style);
  const decimals = style?.decimals ?? decimalsFor(standardError, 2);
  const digits = Math.min(6, Math.max(1, scientific(value)[1] - scientific(standardError)[1] + 2));
  const [shown, error] = decimals <= 6
    ? [numberHtml(value, { decimals }), numberHtml(standardError, { decimals })]
    : [numberHtml(value, { digits }), numberHtml(standardError, { digits: 2 })];
  return markup`<span class="whole">${shown} <span class="error">± ${error}</span></span>`;
}

/** How many decimals give a number so many significant digits. */
export function decimalsFor(value: number, digits: number): number {
  return Math.max(0, digits - 1 - scientific(value)[1]);
}

/** "1 claim" or "12,000 claims". */
export function counted(count: number, noun: string): string {
  return `${numeral(count).digits} ${noun}${count === 1 ? "" : "s"}`;
}

function numeral(value: number, { digits = 4, decimals }: NumberStyle = {}): Numeral {
  if (Number.isNaN(value)) return { digits: "NaN" };
  if (!Number.isFinite(value)) return { digits: value < 0 ? "−∞" : "∞" };
  const size = Math.abs(value);
  if (decimals !== undefined && size < 1e15) return { digits: decimal(value, decimals, decimals) };
  if (Number.isInteger(value) && size < 1e15) return { digits: decimal(value, 0, 0) };
  const rounded = round(value, { digits, floor: 0 });
  // A probability of 0.99999 is not a certainty.
  if (rounded === 1 && digits < 8 && round(value, { digits: 8 }) !== 1) {
    return numeral(value, { digits: digits + 1 });
  }
  if (Math.abs(rounded) >= 1e-4 && size < 1e7) {
    return { digits: decimal(round(value, { digits: 10 }), 0, decimalsFor(value, digits)) };
  }
  const [mantissa, exponent] = scientific(Number(rounded.toPrecision(digits)));
  return { digits: decimal(mantissa, 0, digits), exponent };
}

const FORMATS = new Map<string, Intl.NumberFormat>();

function decimal(value: number, least: number, most: number): string {
  // Making a format costs far more than using one.
  const key = `${least} ${most}`;
  const format = FORMATS.get(key) ?? new Intl.NumberFormat("en-US", {
    minimumFractionDigits: least,
    maximumFractionDigits: most,
    signDisplay: "negative",
  });
  FORMATS.set(key, format);
  return format.format(value).replace("-", "−");
}
