import { refuse } from "../arguments.ts";
import { type Dataset, selectRows } from "../datasets/dataset.ts";
import type { Learner, Model, Refitter } from "./learner.ts";
import type { Matrix } from "../linalg/matrix.ts";
import { sum } from "../statistics/summaries.ts";

/** The learner's own refitter where it has one, and else one that copies rows and calls `fit`. */
export function refitterFor<Fitted extends Model>(
  learner: Learner<Fitted>,
  data: Dataset,
): Refitter<Fitted> {
  return learner.refitter?.(data) ?? plainRefitter(learner, data);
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
