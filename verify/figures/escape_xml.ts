import { escapeUTF8 } from "entities/escape";

/** Makes text safe in SVG and HTML. One control character would spoil a whole SVG file. */
export function escapeXml(text: string): string {
  return escapeUTF8(text.toWellFormed().replace(/(?![\n\t])[\p{Cc}\uFFFE\uFFFF]/gu, " "));
}
