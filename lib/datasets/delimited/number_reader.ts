import { InputError } from "../../input_error.ts";
import { numberOrText, quoted } from "../table.ts";

/** Whether the text is a number, with either decimal mark. */
export function isNumeric(text: string): boolean {
  return !text.endsWith(",") && typeof withDecimalComma(text) === "number";
}

/** 1,234 and 1.234 are each a thousand times larger in one country than in another. */
const COULD_BE_THOUSANDS = /^[+\-\u2212]?[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * How to read the numbers of a file: with the decimal mark of its first number that leaves no
 * doubt, or failing that with the mark that goes with its separator.
 */
export function numberReader(
  lines: readonly { readonly cells: readonly string[] }[],
  separator: string,
): (text: string, place: () => string) => number | string {
  const settles = (cell: string) =>
    /[.,]/.test(cell) && isNumeric(cell) && !COULD_BE_THOUSANDS.test(cell);
  const witness = lines.find(({ cells }) => cells.some(settles))?.cells.find(settles);
  const usesComma = witness === undefined ? separator === ";" : witness.includes(",");
  const [mark, otherMark] = usesComma ? ",." : ".,";
  return (text, place) => {
    if (!text.includes(otherMark)) return usesComma ? withDecimalComma(text) : numberOrText(text);
    if (!isNumeric(text.replaceAll(otherMark, ""))) return text;
    throw new InputError(
      `${place()} holds ${quoted(text)}, where "${otherMark}" could mark decimals or thousands: ` +
        `write every number with "${mark}" for decimals and no thousands separator`,
    );
  };
}

function withDecimalComma(text: string): number | string {
  const cell = numberOrText(text.replace(",", "."));
  return typeof cell === "number" ? cell : text;
}
