import type { Color } from "../result/chart.ts";

/** A colour on white, and its counterpart on a dark page. */
type Pair = readonly [light: string, dark: string];

// The first six are Okabe and Ito's hues, which colour-blind readers can tell apart.
const PALETTE: readonly Pair[] = [
  ["#0072b2", "#4da6e8"],
  ["#d55e00", "#f5853f"],
  ["#009e73", "#2fc79b"],
  ["#c2649a", "#e59bc6"],
  ["#d99400", "#f0cb4a"],
  ["#4aaee6", "#b0e0fa"],
  ["#7a4a21", "#b99877"],
  ["#41308f", "#9586ee"],
];

/** The colours that carry no data. The report's style sheet uses them too. */
export const NEUTRALS = {
  paper: ["#ffffff", "#16181d"],
  ink: ["#1f2328", "#e4e6ea"],
  muted: ["#6a717c", "#9aa2ae"],
  grid: ["#e7e9ed", "#2c3038"],
} as const satisfies Record<string, Pair>;

/** The typefaces of a chart, which all have Helvetica's widths. */
export const FONT_FAMILY = "Helvetica,Arial,Liberation Sans,sans-serif";

/** The light-theme colour as `#rrggbb`, or as `#rrggbbaa` if it is given an opacity. */
export function paint(color: Color | keyof typeof NEUTRALS, opacity?: number): string {
  const [light] = typeof color === "number" ? PALETTE[color % PALETTE.length] : NEUTRALS[color];
  if (opacity === undefined) return light;
  return light + Math.round(255 * opacity).toString(16).padStart(2, "0");
}

/** CSS that swaps each colour of the markup for its dark counterpart. */
export function darkRules(markup: string): string {
  const rules = [...PALETTE, ...Object.values(NEUTRALS)].flatMap(([light, dark]) =>
    ["fill", "stroke"]
      .filter((property) => markup.includes(`${property}="${light}"`))
      .map((property) => `[${property}="${light}"]{${property}:${dark}}`)
  );
  return `@media screen and (prefers-color-scheme:dark){${rules.join("")}}`;
}
