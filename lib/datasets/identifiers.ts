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

/** Why the column is an ID, if it is one. An ID would give away the labels of a sorted file. */
export function whyIdentifier(column: Column, isFirst: boolean): string | undefined {
  const { name, kind, numbers } = column, rows = numbers.length;
  if (kind === "row names") return "it names the rows";
  if (numbers.some((number) => number % 1 !== 0 && !Number.isNaN(number))) return;
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase()
    .replace(/[^\p{L}\d#]+/gu, " ").trim();
  if (ID_NAME.test(words) || LIKELY_NAME.test(words) && shareDifferent(numbers) >= 0.9) {
    return "its name marks an ID";
  }

  let least = Infinity, most = -Infinity;
  for (const number of numbers) [least, most] = [Math.min(least, number), Math.max(most, number)];
  if (most - least !== rows - 1) return;
  const inOrder = numbers.every((number, row) => number === least + row);
  const fewest = !inOrder ? 10 : least === 0 || least === 1 ? 3 : isFirst ? 4 : 10;
  return rows >= fewest && shareDifferent(numbers) === 1 ? "it counts the rows" : undefined;
}

/** Whether it holds whole numbers that hardly repeat, and are long, rising or many, or count in runs. */
export function looksLikeIdentifier({ numbers }: Column): boolean {
  const rows = numbers.length;
  if (rows < 3 || !numbers.every((number) => Number.isInteger(number) && number >= 0)) return false;
  const share = shareDifferent(numbers);
  const areLong = 2 * numbers.filter((number) => number >= 10_000).length > rows;
  const rise = numbers.every((number, row) => row === 0 || number > numbers[row - 1]);
  const steps = numbers.filter((number, row) => number === numbers[row - 1] + 1).length;
  return rows >= 10 && steps >= 0.8 * rows || areLong && share >= 0.9 ||
    rise && (rows >= 10 || numbers[0] >= 1000) ||
    share === 1 && rows >= 30;
}

function shareDifferent(numbers: Float64Array): number {
  return new Set(numbers).size / numbers.length;
}
