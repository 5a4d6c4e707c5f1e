// The text of a chart: how wide it is, where it breaks, and how it is made safe.
import { escapeUTF8 } from "entities/escape";

// Helvetica's widths from the space to the tilde, in thousandths of the size.
// deno-fmt-ignore
const WIDTHS = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
  556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
  611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
  667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
  222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/** The width of a line of chart text in pixels. It needs no font on the machine. */
export function textWidth(text: string, size: number): number {
  let thousandths = 0;
  for (const character of text) thousandths += glyphWidth(character.codePointAt(0)!);
  return thousandths * size / 1000;
}

/** Breaks text between words into lines of a width. What still does not fit ends in an ellipsis. */
export function wrapText(
  text: string,
  { width, size, lines }: { width: number; size: number; lines: number },
): string[] {
  const wrapped: string[] = [];
  // A word may break after a hyphen. Each piece keeps the space before it.
  for (const word of text.trim().replace(/\s+/g, " ").split(/(?= )|(?<=\p{L}-)(?=\p{L})/u)) {
    const last = wrapped.length - 1, longer = wrapped[last] + word;
    if (last >= 0 && (last === lines - 1 || textWidth(longer, size) <= width)) {
      wrapped[last] = longer;
    } else wrapped.push(word.trim());
  }
  return wrapped.map((line) => {
    if (textWidth(line, size) <= width) return line;
    const kept = [...line].slice(0, 200);
    while (kept.length > 1 && textWidth(`${kept.join("")}…`, size) > width) kept.pop();
    return `${kept.join("")}…`;
  });
}

/** Makes text safe in SVG and HTML. One control character would spoil a whole SVG file. */
export function escapeXml(text: string): string {
  return escapeUTF8(text.toWellFormed().replace(/(?![\n\t])[\p{Cc}\uFFFE\uFFFF]/gu, " "));
}

function glyphWidth(codePoint: number): number {
  const isRaisedOrLowered = codePoint >= 0x2070 && codePoint <= 0x209f;
  const isEm = codePoint >= 0x2e80 || codePoint === 0x2014 || codePoint === 0x2026;
  return WIDTHS[codePoint - 32] ?? (isRaisedOrLowered ? 470 : isEm ? 1000 : 600);
}
