import type { Column } from "./table.ts";

const THINGS = "row|record|case|sample|subject|patient|passenger|customer|client|user|account|" +
  "employee|student|participant|respondent|order|item|product|transaction|instance|obs|observation|study";
const ID_NAME = new RegExp(
  `^((.* )?(id|uid|uuid|guid|identifier)( ?\\d+)?|id .*|(${THINGS})id|row ?(names?|num|number)?|index|idx|#)$`,
);
/** Names that an ID may have, but so may a measurement. */
const LIKELY_NAME = new RegExp(
  `^((.* )?(no|nr|num|number|code|key|serial)|.* id .*|(${THINGS})(no|nr|num|number)?|[ceps]id|mrn|seqn)$`,
);

/** The reason given for a column of 1, 2, 3 and so on, in any order. */
export const COUNTS_ROWS = "it counts the rows";

/** Why the column is an ID, if it is one. An ID would give away the labels of a sorted file. */
export function whyIdentifier(column: Column, isFirst: boolean): string | undefined {
  const { kind, numbers } = column, rows = numbers.length;
  if (kind === "row names") return "it names the rows";
  if (hasFractions(column)) return;
  if (hasIdName(column) || LIKELY_NAME.test(wordsOf(column)) && shareDifferent(numbers) >= 0.9) {
    return "the name marks an ID";
  }

  const least = numbers.reduce((a, b) => Math.min(a, b));
  if (numbers.reduce((a, b) => Math.max(a, b)) - least !== rows - 1) return;
  const inOrder = numbers.every((number, row) => number === least + row);
  const fewest = inOrder && (least === 0 || least === 1 || isFirst) ? 4 : 10;
  return rows >= fewest && shareDifferent(numbers) === 1 ? COUNTS_ROWS : undefined;
}

/** Whether its name leaves no doubt that it is an ID. */
export function hasIdName(column: Column): boolean {
  return ID_NAME.test(wordsOf(column)) && !hasFractions(column);
}

/**
 * Whether it holds whole numbers that hardly repeat, and are long, rising or many, or that count
 * from 0 again and again. IDs tend to come first, so a later column must give stronger signs.
 */
export function looksLikeIdentifier({ numbers }: Column, isFirst: boolean): boolean {
  const rows = numbers.length;
  if (rows < (isFirst ? 3 : 10)) return false;
  if (!numbers.every((number) => Number.isInteger(number) && number >= 0)) return false;
  const rise = numbers.every((number, row) => row === 0 || number > numbers[row - 1]);
  if (!isFirst) {
    const power = 10 ** Math.floor(Math.log10(numbers[0]));
    const areAsLong = numbers.every((number) => power <= number && number < 10 * power);
    return areAsLong && (rise ? power >= 1e3 : power >= 1e6 && shareDifferent(numbers) === 1);
  }
  const share = shareDifferent(numbers);
  const areLong = 2 * numbers.filter((number) => number >= 10_000).length > rows;
  const steps = numbers.filter((number, row) => number === numbers[row - 1] + 1).length;
  return areLong && share >= 0.9 || rise && (rows >= 10 || numbers[0] >= 1000) ||
    share === 1 && rows >= 30 || numbers[0] === 0 && steps > 0.9 * rows;
}

function wordsOf({ name }: Column): string {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^\p{L}\d#]+/gu, " ")
    .trim();
}

function hasFractions({ numbers }: Column): boolean {
  return numbers.some((number) => number % 1 !== 0 && !Number.isNaN(number));
}

function shareDifferent(numbers: Float64Array): number {
  return new Set(numbers).size / numbers.length;
}
