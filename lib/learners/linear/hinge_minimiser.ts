import type { Dataset } from "../../datasets/dataset.ts";
import { mean } from "../../statistics/summaries.ts";
import type { Learner } from "../learner.ts";
import { hingeLoss, meanLoss } from "../losses.ts";
import { hingeProgram, type Tactics } from "./hinge_program.ts";
import {
  giveUp,
  type LinearClassifier,
  type LinearClassifierOptions,
  requireLabelled,
} from "./linear_classifier.ts";
import { separate } from "./maximum_margin.ts";
import { type SignedRows, signedRows } from "./newton_system.ts";

/** A linear classifier of least mean hinge loss, with the proof. */
export interface HingeFit extends LinearClassifier {
  /** Its mean hinge loss on the training data. */
  readonly loss: number;
  /** The most by which `loss` can exceed the least possible. Never above 1e-6. */
  readonly gap: number;
  /** Whether the loss can reach zero. The fit is then the minimiser of least norm. */
  readonly separable: boolean;
  /** The dual solution: one a row, in [0, 1], with Σ multiplier · label · row = 0. */
  readonly multipliers: Float64Array;
}

const ACTION = "minimise the hinge loss";
const AIM = 1e-9, CERTIFIED = 1e-6, MOST_ROUNDS = 200;
/** The first nearly always succeeds. The others are for margins of very different sizes. */
const ATTEMPTS: readonly Tactics[] = [
  { bold: true, start: 10 },
  { bold: true, start: 1e4 },
  { bold: false, start: 10 },
  { bold: false, start: 1e5 },
  { bold: false, start: 1e9 },
];

/**
 * Minimises the mean hinge loss with no penalty. The loss is certified by duality to be within
 * 1e-6 of the least, and is usually within 1e-9. On separable data the fit is the maximum-margin
 * separator. It takes up to 1,000 features, which may repeat one another. A fit costs about
 * 10 · rows · features² operations. Where only weights beyond about 1e10 separate the classes,
 * doubles cannot certify the widest margin, and it throws a `SolverError`.
 *
 * @example
 * ```ts
 * import { dataset, hingeMinimiser } from "@assay/assay";
 *
 * const fit = hingeMinimiser().fit(dataset([0, 1, 2, 3], [-1, 1, -1, 1]));
 * console.log(fit.loss.toFixed(6), fit.separable); // 0.666667 false
 * ```
 */
export function hingeMinimiser(
  { intercept = true }: LinearClassifierOptions = {},
): Learner<HingeFit> {
  function fit(data: Dataset): HingeFit {
    requireLabelled(ACTION, data);
    const signed = signedRows(data, intercept);
    for (const tactics of ATTEMPTS) {
      const found = solve(data, signed, tactics);
      if (found === "separable") break;
      if (found) return found;
    }
    return leastNormFit(data, intercept) ?? giveUp(ACTION);
  }
  return { fit };
}

function solve(
  data: Dataset,
  signed: SignedRows,
  tactics: Tactics,
): HingeFit | "separable" | undefined {
  let best: HingeFit | undefined, rounds = 0;
  for (const program of hingeProgram(signed.rows, tactics)) {
    if (++rounds > MOST_ROUNDS) break;
    if (program.leastMargin > 0.5) return "separable";
    if (program.gap > 100 * AIM) continue;
    const model = signed.classifier(program.coefficients);
    const loss = meanLoss(model, { data, loss: hingeLoss });
    const multipliers = program.certificate(), gap = Math.abs(loss - mean(multipliers));
    if (gap < (best?.gap ?? CERTIFIED)) {
      best = { ...model, loss, gap, separable: false, multipliers };
    }
    if (gap <= AIM || program.gap < AIM * AIM) break;
  }
  return best;
}

function leastNormFit(data: Dataset, hasIntercept: boolean): HingeFit | undefined {
  const separator = separate(data, hasIntercept);
  if (!separator) return undefined;
  const { weights, intercept, predict } = separator;
  const loss = meanLoss(separator, { data, loss: hingeLoss });
  if (!(loss <= CERTIFIED)) return undefined;
  const multipliers = new Float64Array(data.y.length);
  return { weights, intercept, predict, loss, gap: loss, separable: true, multipliers };
}
