import { refuse } from "../../lib/arguments.ts";
import { Random } from "../../lib/random/random.ts";
import type { Check } from "../result/result.ts";
import { isList } from "./check_options.ts";
import { type Asking, CHECKING, type Draws, type Reader } from "./draws.ts";
import { CHUNK, MOST_COUNTED } from "./frequencies.ts";
import { doubling, type Look, lookRepeatedly } from "./looks.ts";
import type { IndependentOptions } from "./options.ts";
import { aimAtNoDistance, type Context, percent } from "./target.ts";

/** Up to this many values each have a cell. More are halved three times, into at most 8 cells. */
const MOST_OWN_CELLS = 16, HALVINGS = 3;
const MOST_WORDS_KEPT = 1000;

/** One side of the table. A value's cell is the count of the cuts that are not above it. */
interface Margin {
  readonly cuts: readonly number[];
  describe(cell: number): string;
}

/**
 * Decides whether x and y are independent, by the total variation distance between their table and
 * the product of its margins. The cells are cut on a pilot sample, which is then set aside.
 */
export function* checkIndependence(
  options: IndependentOptions,
  context: Context,
  open: (read: Reader) => Asking<Draws>,
): Asking<Check> {
  const { target, offset } = aimAtNoDistance(options, context), { alpha } = context;
  const words = [new Map<number, string>(), new Map<number, string>()];
  const draws = yield* open((drawn) => {
    if (!isList(drawn) || drawn.length !== 2) refuse(CHECKING, "each draw", "[x, y]", drawn);
    return [codeOf(drawn[0], words[0]), codeOf(drawn[1], words[1])];
  });
  const limit = draws.limit ?? MOST_COUNTED;
  if (limit < 2) refuse(CHECKING, "the count of draws", "at least 2", limit);
  // A pilot this long meets every value that is common enough to matter at the resolution.
  const pilotSize = Math.ceil(
    Math.min(Math.max(1000, -4 * Math.log(alpha) / target.resolution), limit / 4),
  );
  const [rows, columns] = (yield* draws.next(pilotSize))
    .map((values, side) => marginOf(values.sort(), "xy"[side], words[side]));
  const height = rows.cuts.length + 1, width = columns.cuts.length + 1, cells = height * width;
  const counts = new Float64Array(cells);
  let counted = 0;

  // For one set of cells, Hoeffding's bounds on its share, a mean, and on the product of the
  // margins, a U-statistic of pairs but for 1/n. Every set counts against a lower limit.
  const error = (size: number, level: number, sets: number): number =>
    (1 + Math.SQRT2) * Math.sqrt(Math.log(2 * sets / level) / (2 * size - 2)) + 1 / size;

  function* look(size: number): Asking<Look> {
    for (; counted < size; counted = Math.min(size, counted + CHUNK)) {
      const [xs, ys] = yield* draws.next(Math.min(CHUNK, size - counted));
      xs.forEach((x, i) => counts[cellOf(x, rows.cuts) * width + cellOf(ys[i], columns.cuts)]++);
    }
    const ofRow = new Float64Array(height), ofColumn = new Float64Array(width);
    const table = Array.from(counts, (count, cell) => {
      const row = Math.floor(cell / width), column = cell % width;
      ofRow[row] += count / size;
      ofColumn[column] += count / size;
      return { row, column, observed: count / size };
    }).map((cell) => {
      const expected = ofRow[cell.row] * ofColumn[cell.column];
      // The power audit's theory is off like a chessboard.
      const moved = 2 * offset / cells * (-1) ** (cell.row + cell.column);
      return { ...cell, expected, excess: cell.observed - expected - moved };
    });
    const estimate = table.reduce((total, { excess }) => total + Math.abs(excess), 0) / 2;
    function extreme(sign: number): string {
      const { row, column, observed, expected } = table
        .reduce((worst, cell) => sign * cell.excess > sign * worst.excess ? cell : worst);
      return `${rows.describe(row)} with ${columns.describe(column)} ` +
        `(${percent(observed)} observed, ${percent(expected)} expected of independent draws)`;
    }
    return {
      estimate,
      standardError: 0.5 / Math.sqrt(size),
      interval: (level) => [
        Math.max(0, estimate - error(size, level, 2 ** cells)),
        Math.min(1, estimate + error(size, level, 1)),
      ],
      explain: () => `most over: ${extreme(1)}. Most under: ${extreme(-1)}`,
    };
  }

  const first = options.firstLook ?? 1000;
  let enough = first;
  while (
    error(enough, alpha / 32, 2 ** cells) + error(enough, alpha / 32, 1) >= target.resolution
  ) {
    enough *= 2;
  }
  const sizes = doubling({ ...draws, limit: limit - pilotSize }, { first, enough });
  const finding = yield* lookRepeatedly(target, { guarantee: "finite-sample", alpha, sizes, look });
  const quantity = `total variation from independence, over ${height} × ${width} cells`;
  return { quantity, ...target, ...finding };
}

/** A number as it is, and a word as a number that it alone is likely to have. */
function codeOf(value: unknown, words: Map<number, string>): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (typeof value !== "string" && typeof value !== "boolean") {
    refuse(CHECKING, "each of x and y", "a finite number, a string or a boolean", value);
  }
  const code = typeof value === "boolean" ? +value : new Random(value).bits();
  if (words.size < MOST_WORDS_KEPT) words.set(code, String(value));
  return code;
}

function cellOf(value: number, cuts: readonly number[]): number {
  let cell = 0;
  while (cell < cuts.length && cuts[cell] <= value) cell++;
  return cell;
}

function marginOf(sorted: Float64Array, name: string, words: Map<number, string>): Margin {
  const starts = [...sorted.keys()].filter((i) => i > 0 && sorted[i] !== sorted[i - 1]);
  // Halving by count, at the nearest change of value, still splits what lies beside a heavy tie.
  function halve(from: number, to: number, times: number): number[] {
    const inside = starts.filter((i) => i > from && i < to), middle = (from + to) / 2;
    if (times === 0 || inside.length === 0) return [];
    const cut = inside.reduce((a, b) => Math.abs(b - middle) < Math.abs(a - middle) ? b : a);
    return [...halve(from, cut, times - 1), cut, ...halve(cut, to, times - 1)];
  }
  const edges = starts.length < MOST_OWN_CELLS ? starts : halve(0, sorted.length, HALVINGS);
  const cuts = edges.map((i) => sorted[i]);

  function describe(cell: number): string {
    const least = sorted[edges[cell - 1] ?? 0], most = sorted[(edges[cell] ?? sorted.length) - 1];
    if (least === most) return `${name} = ${words.get(least) ?? least}`;
    if (words.has(least)) return `${name} in the group of ${words.get(least)}`;
    const digits = 3 + Math.ceil(Math.log10(1 + Math.abs(least) / (most - least)));
    const shown = (cut: number): number => Number(cut.toPrecision(Math.min(17, digits)));
    return (cell > 0 ? `${shown(cuts[cell - 1])} ≤ ` : "") + name +
      (cell < cuts.length ? ` < ${shown(cuts[cell])}` : "");
  }
  return { cuts, describe };
}
