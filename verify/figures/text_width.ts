import { Encodings, Font, FontNames } from "@pdf-lib/standard-fonts";

const HELVETICA = Font.load(FontNames.Helvetica);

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
  for (const word of text.trim().split(/\s+/)) {
    const last = wrapped.length - 1, longer = `${wrapped[last]} ${word}`;
    if (last >= 0 && (last === lines - 1 || textWidth(longer, size) <= width)) {
      wrapped[last] = longer;
    } else wrapped.push(word);
  }
  return wrapped.map((line) => {
    if (textWidth(line, size) <= width) return line;
    const kept = [...line].slice(0, 200);
    while (kept.length > 1 && textWidth(`${kept.join("")}…`, size) > width) kept.pop();
    return `${kept.join("")}…`;
  });
}

function glyphWidth(codePoint: number): number {
  if (Encodings.WinAnsi.canEncodeUnicodeCodePoint(codePoint)) {
    const { name } = Encodings.WinAnsi.encodeUnicodeCodePoint(codePoint);
    return HELVETICA.getWidthOfGlyph(name) || 600;
  }
  const isRaisedOrLowered = codePoint >= 0x2070 && codePoint <= 0x209f;
  const isEastAsian = codePoint >= 0x2e80;
  return isRaisedOrLowered ? 390 : isEastAsian ? 1000 : 600;
}
