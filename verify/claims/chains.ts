import type { Random } from "../../lib/random/random.ts";
import { estimateMean, mean, variance } from "../../lib/statistics/summaries.ts";
import { type Asking, CHECKING, type Columns, type Draws, keeping } from "./draws.ts";
import { doubling, guardedT, type Look, lookRepeatedly } from "./looks.ts";
import type { Finding, Target } from "./target.ts";

const MOST_DRAWS = 2 ** 28;
const CHUNK = 2 ** 16;
/** A run is cut into cells, which show whether it has mixed, and these are joined into batches. */
const CELLS = 256, CELLS_IN_BATCH = 8;
/** The correlation of neighbouring cells beyond which batches are not trusted to be independent. */
const MOST_CORRELATION = 0.4;
const FEWEST_DRAWS = 4 * CELLS;

/** Decides the mean or the variance of a chain by batch means. It keeps sums, and no draws. */
export function byBatchMeans(
  draws: Draws,
  target: Target,
  { alpha, firstLook = 8192, isVariance }: { alpha: number; firstLook?: number; isVariance?: true },
): Asking<Finding> {
  const limit = draws.limit ?? MOST_DRAWS;
  if (limit < FEWEST_DRAWS) throw tooShort(limit, FEWEST_DRAWS);
  const first = Math.max(firstLook, FEWEST_DRAWS);
  const doublings = draws.isFixed ? 0 : Math.max(0, Math.floor(Math.log2(limit / first)));
  const firstCell = Math.floor(limit / CELLS / 2 ** doublings);
  const sizes = Array.from({ length: doublings + 1 }, (_, i) => CELLS * firstCell * 2 ** i);
  // Each cell's mean and mean square, about an origin near the draws so as to keep their digits.
  let means: number[] = [], squares: number[] = [], origin: number | undefined;

  function* look(size: number): Asking<Look> {
    // What does not fill a cell goes from the start, where a chain is least settled.
    if (draws.isFixed && limit > size) yield* draws.next(limit - size);
    [means, squares] = [joined(means, 2), joined(squares, 2)];
    const cell = size / CELLS;
    while (means.length < CELLS) {
      let total = 0, totalSquares = 0;
      for (let done = 0; done < cell; done += CHUNK) {
        const [values] = yield* draws.next(Math.min(CHUNK, cell - done));
        const [sum, sumOfSquares] = sumsAbout(values, origin ??= values.at(-1)!);
        total += sum;
        totalSquares += sumOfSquares;
      }
      means.push(total / cell);
      squares.push(totalSquares / cell);
    }
    // The first batch is the burn-in, which grows with the run.
    const settled = means.slice(CELLS_IN_BATCH), centre = mean(settled);
    const ofMean = lookAtCells(settled, { size, origin: origin! });
    if (!isVariance) return ofMean;
    const spreads = settled
      .map((mean, i) => squares[CELLS_IN_BATCH + i] - centre * (2 * mean - centre));
    if (!ofMean.interval) return { estimate: mean(spreads), reason: ofMean.reason };
    return lookAtCells(spreads, { size, origin: 0, varianceOfCentre: ofMean.standardError! ** 2 });
  }
  return lookRepeatedly(target, { guarantee: "asymptotic", alpha, sizes, look });
}

function sumsAbout(values: Float64Array, origin: number): [number, number] {
  let sum = 0, squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - origin;
    sum += deviation;
    squares += deviation * deviation;
  }
  return [sum, squares];
}

function lookAtCells(
  cells: readonly number[],
  { size, origin, varianceOfCentre }: { size: number; origin: number; varianceOfCentre?: number },
): Look {
  const centre = mean(cells), estimate = origin + centre, spread = variance(cells);
  if (spread === 0 && !varianceOfCentre) {
    const reason = `every stretch of the chain's ${size} draws has the same mean`;
    return { estimate, reason, isFinal: size >= LONGEST_PILOT };
  }
  const products = cells.slice(1).map((cell, i) => (cell - centre) * (cells[i] - centre));
  const correlation = Math.max(0, mean(products) / spread || 0);
  if (correlation > MOST_CORRELATION) {
    return { estimate, reason: `the chain has not mixed in ${size} draws: it needs more` };
  }
  // Batches of cells that are still correlated vary less than they should, by about this share.
  const lost = 2 * correlation / (1 - correlation * correlation) / CELLS_IN_BATCH;
  const { standardError } = estimateMean(joined(cells, CELLS_IN_BATCH));
  return guardedT({ estimate, standardError: standardError / Math.sqrt(1 - lost) }, {
    of: Float64Array.from(cells),
    draws: size,
    degrees: cells.length / CELLS_IN_BATCH - 1,
    varianceOfCentre,
  });
}

/** The mean of each `count` neighbours. */
function joined(values: readonly number[], count: number): number[] {
  const length = Math.floor(values.length / count);
  return Array.from({ length }, (_, i) => mean(values.slice(i * count, (i + 1) * count)));
}

/** A pilot run is cut into this many stretches, each several times as long as the memory. */
const STRETCHES = 64, MEMORIES_IN_STRETCH = 8;
const LONGEST_PILOT = 2 ** 22;
/** The memory is that of being above these quantiles, since a chain may linger in a tail. */
const LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95];

/** Draws of a chain that are far enough apart to pass for independent. */
export function* thinned(chain: Draws, rng: Random): Asking<Draws> {
  const firstOf = keeping(chain), fewest = STRETCHES * MEMORIES_IN_STRETCH;
  let size = 0, memory = Infinity;
  for (size of doubling(chain, { first: 4096, enough: LONGEST_PILOT, most: LONGEST_PILOT })) {
    memory = size < fewest ? 1 : Math.max(1, ...(yield* firstOf(size)).map(memoryOf));
    if (size >= fewest * memory) break;
  }
  if (size < fewest * memory) throw tooShort(size, 2 * fewest * memory);
  // The steps vary from `gap` to twice that, so that they cannot keep time with a periodic chain.
  const gap = Math.ceil(1.5 * memory),
    room = chain.isFixed ? size : chain.limit && chain.limit - size;
  if (room !== undefined && room < 2 * gap) throw tooShort(size, 2 * size);
  const whole = chain.isFixed ? yield* firstOf(size) : undefined;
  let position = 0;

  function* next(count: number): Asking<Columns> {
    const picked: Columns = [], step = Math.ceil(CHUNK / gap);
    for (let done = 0; done < count; done += step) {
      let length = 0;
      const places = new Uint32Array(Math.min(step, count - done))
        .map(() => (length += gap + rng.integer(gap)) - 1);
      const run = whole?.map((column) => column.subarray(position)) ?? (yield* chain.next(length));
      position += length;
      run.forEach((column, j) => {
        picked[j] ??= new Float64Array(count);
        places.forEach((place, i) => picked[j][done + i] = column[place]);
      });
    }
    return picked;
  }
  return { isFixed: chain.isFixed, limit: room && Math.floor(room / (2 * gap - 1)), next };
}

/** How many draws of the chain are worth one independent draw: its autocorrelation time. */
function memoryOf(values: Float64Array): number {
  const length = Math.floor(values.length / STRETCHES), stride = Math.ceil(values.length / 4096);
  const sorted = values.filter((_, i) => i % stride === 0).sort();
  return Math.max(...LEVELS.map((level) => {
    const cut = sorted[Math.floor(level * sorted.length)], isTop = cut === sorted.at(-1);
    const shares = new Float64Array(STRETCHES);
    for (let i = 0; i < length * STRETCHES; i++) {
      if (isTop ? values[i] >= cut : values[i] > cut) shares[Math.floor(i / length)] += 1 / length;
    }
    const share = mean(shares), spread = share * (1 - share);
    return spread > 1e-9 ? length * variance(shares) / spread : 0;
  }));
}

function tooShort(size: number, needed: number): RangeError {
  return new RangeError(
    `Cannot ${CHECKING}: ${size} draws are too few to see how soon the chain forgets its past. ` +
      `It needs at least ${Math.ceil(needed)}`,
  );
}
