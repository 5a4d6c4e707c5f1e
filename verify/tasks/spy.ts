import { type Flaw, leastBy, mean, range } from "../../mod.ts";
import { agree, asVector, show } from "../spec/task.ts";

/** One training set that a submission fitted, with all that it predicted from it. */
export interface Fit {
  readonly train: number[];
  readonly test: number[];
  /** The prediction less the target, at every row. */
  readonly misses: number[];
}

/** A data set in which each row is unlike every other. Some targets are tied, as real ones are. */
export type Marked = { x: number[][]; y: number[] };

export const FIT_PREDICT = [
  "function",
  "fit_predict(x_train, y_train, x_test) fits a model, and gives a prediction for each row " +
  "of x_test. Hand it the rows as they are: it does any scaling itself",
] as const;

export function markedData(n: number): Marked {
  const rows = range(1, n);
  return {
    x: rows.map((i) => [i, 7 * i % 5]),
    y: rows.map((i) => i % 4 === 0 ? 2.5 : 2 * i + i % 2 / 2),
  };
}

/** For messages, in place of the spy. */
export const UNUSED = (): number[] => [];

/** A `fit_predict` that notes which rows it is given. */
export class Spy {
  /** Calls in a row with one training set count as one fit. */
  readonly fits: Fit[] = [];
  /** The first call that was not made of the data's own rows. */
  flaw?: Flaw;

  constructor(readonly data: Marked) {}

  readonly fitPredict = (xTrain: unknown, yTrain: unknown, xTest: unknown): number[] => {
    const train = this.#rowsIn(xTrain), test = this.#rowsIn(xTest), targets = asVector(yTrain);
    const { y } = this.data;
    if (!train || !test || !targets || !agree(targets, train.map((row) => y[row]))) {
      const [x] = [xTrain, xTest].filter((given) => !this.#rowsIn(given));
      this.flaw ??= {
        found: `called fit_predict(${
          [xTrain, yTrain, xTest].map((given) => show(given ?? null)).join(", ")
        })`,
        expected: "rows of x, the same rows of y, and then rows of x",
        mistake: train && test
          ? "the training targets are not those of the training rows"
          : Array.isArray(x) && x.every((row) => row?.length === 2)
          ? "the features are changed first: scaling belongs inside fit_predict, where no test row leaks"
          : "fit_predict is not given x_train, y_train and x_test, in that order",
      };
      return Array.isArray(xTest) ? xTest.map(() => 0) : [0];
    }
    let fit = this.fits.at(-1);
    if (fit?.train.join() !== train.join()) {
      this.fits.push(fit = { train, test: [], misses: this.missesOf(train) });
    }
    fit.test.push(...test);
    return test.map((row) => y[row] + fit.misses[row]);
  };

  /** The model: a mean, drawn towards the rows that it has seen, so it overfits as real ones do. */
  missesOf(train: readonly number[]): number[] {
    const { y } = this.data, centre = train.length > 0 ? mean(train.map((row) => y[row])) : 0;
    return y.map((target, row) => (centre + row % 3 - target) * (train.includes(row) ? 0.5 : 1));
  }

  /** The row numbers of some rows of x. R turns a lone row into a plain vector. */
  #rowsIn(given: unknown): number[] | undefined {
    if (!Array.isArray(given)) return;
    const rows = (typeof given[0] === "number" ? [given] : given).map((row) => {
      const values = asVector(row), index = (values?.[0] ?? 0) - 1, original = this.data.x[index];
      return original && agree(values!, original) ? index : -1;
    });
    return rows.includes(-1) ? undefined : rows;
  }
}

export function meanSquare(misses: readonly number[]): number {
  return misses.reduce((total, miss) => total + miss * miss, 0) / misses.length;
}

/** The flaw of an answer that is none of the right ones. */
export function flawInAnswer(
  answer: number,
  right: readonly number[],
  mistakes: Readonly<Record<string, readonly number[]>>,
): Flaw | undefined {
  const fits = (values: readonly number[]): boolean =>
    values.some((value) => agree([answer], [value]));
  if (fits(right)) return;
  const readings = right.filter(Number.isFinite);
  const nearest = leastBy(readings, (value) => Math.abs(value - answer));
  const others = readings.every((value) => agree([value], [nearest]))
    ? ""
    : ", by the nearest right reading";
  return {
    found: `gave ${show(answer)}`,
    expected: `${show(nearest)} from the predictions that fit_predict gave it${others}`,
    mistake: Object.keys(mistakes).find((name) => fits(mistakes[name])),
  };
}
