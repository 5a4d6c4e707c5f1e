import { refuse } from "../arguments.ts";
import { type Dataset, requireDataset, selectRows } from "../datasets/dataset.ts";
import type { Matrix } from "../linalg/matrix.ts";
import { sum } from "../statistics/summaries.ts";
import type { Learner, Model, Refitter } from "./learner.ts";

/** The learner's own refitter where it has one, and else one that copies rows and calls `fit`. */
export function refitterFor<Fitted extends Model>(
  learner: Learner<Fitted>,
  data: Dataset,
): Refitter<Fitted> {
  return learner.refitter?.(data) ?? plainRefitter(learner, data);
}

/** A learner with a fast refitter, which is used for this `fit` only and gets checked arguments. */
export function withRefitter<Fitted extends Model>(
  fit: (data: Dataset) => Fitted,
  prepare: (data: Dataset, plain: Required<Refitter<Fitted>>) => Refitter<Fitted>,
): Required<Learner<Fitted>> {
  function refitter(this: Learner<Fitted> | undefined, data: Dataset): Refitter<Fitted> {
    requireDataset("refit", data);
    const learner = this?.fit ? this : { fit }, plain = plainRefitter(learner, data);
    const { refit, predictHeldOut } = learner.fit === fit ? prepare(data, plain) : plain;
    const rows = data.y.length, requireHeldOut = heldOutCheck("refit", rows);
    return {
      refit(counts, predictions) {
        requireCounts(counts, rows);
        return refit(counts, predictions);
      },
      predictHeldOut: predictHeldOut && ((heldOut, predictions) => {
        requireHeldOut(heldOut);
        predictHeldOut(heldOut, predictions);
      }),
    };
  }
  return { fit, refitter };
}

function requireCounts(counts: Float64Array, rows: number): void {
  if (counts.length !== rows) refuse("refit", "counts.length", `${rows}, one a row`, counts.length);
  let total = 0;
  for (let i = 0; i < rows; i++) {
    if (counts[i] >>> 0 !== counts[i]) refuse("refit", `counts[${i}]`, "a count", counts[i]);
    total += counts[i];
  }
  if (total === 0) refuse("refit", "counts", "above 0 somewhere", "all 0");
}

/** A check that a list names some of the rows but not all, and each of them once. */
export function heldOutCheck(
  action: string,
  rows: number,
): (heldOut: ArrayLike<number>, name?: string) => void {
  const lastSeenIn = new Int32Array(rows);
  let lists = 0;
  return (heldOut, name = "heldOut") => {
    const list = ++lists, { length } = heldOut;
    if (!(length >= 1 && length < rows)) {
      refuse(action, `${name}.length`, `an integer from 1 to ${rows - 1}`, length);
    }
    for (let k = 0; k < length; k++) {
      if (!(lastSeenIn[heldOut[k]] < list)) {
        refuse(action, `${name}[${k}]`, `a row below ${rows}, listed once`, heldOut[k]);
      }
      lastSeenIn[heldOut[k]] = list;
    }
  };
}

/** Refits the slow, sure way: what every faster refitter must equal, and can fall back on. */
export function plainRefitter<Fitted extends Model>(
  learner: Pick<Learner<Fitted>, "fit">,
  data: Dataset,
): Required<Refitter<Fitted>> {
  return {
    refit(counts, predictions) {
      const model = learner.fit(repeatRows(data, counts));
      predictions.set(predictEveryRow(model, data.x));
      return model;
    },
    predictHeldOut(heldOut, predictions) {
      const model = learner.fit(selectRows(data, otherRows(data.y.length, heldOut)));
      predictions.set(predictEveryRow(model, selectRows(data, heldOut).x));
    },
  };
}

/** A copy of the data in which row i occurs `counts[i]` times. */
export function repeatRows(data: Dataset, counts: Float64Array): Dataset {
  const rows = new Int32Array(sum(counts));
  for (let row = 0, next = 0; row < counts.length; row++) {
    for (let copies = counts[row]; copies > 0; copies--) rows[next++] = row;
  }
  return selectRows(data, rows);
}

/** A model's predictions, refused unless there is one for each row. */
export function predictEveryRow(model: Model, x: Matrix): Float64Array {
  const predictions = model.predict(x);
  if (predictions.length !== x.rows) {
    refuse("score a model", "predictions.length", `${x.rows}, one a row`, predictions.length);
  }
  return predictions;
}

/** The rows that are not held out, in order. A plain array is the cheapest to allocate. */
function otherRows(rows: number, heldOut: Int32Array): number[] {
  const others = new Array<number>(rows);
  for (let k = 0; k < heldOut.length; k++) others[heldOut[k]] = -1;
  let kept = 0;
  for (let row = 0; row < rows; row++) if (others[row] !== -1) others[kept++] = row;
  others.length = kept;
  return others;
}
