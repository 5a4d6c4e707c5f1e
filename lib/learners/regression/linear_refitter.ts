import type { Dataset } from "../../datasets/dataset.ts";
import { affineMap } from "../../linalg/affine_map.ts";
import type { Model, Refitter } from "../learner.ts";
import { linePredictor } from "./line_predictor.ts";
import type { LinearFit, LinearProblem } from "./linear_fit.ts";
import { NormalEquations } from "./normal_equations.ts";

/** A model that is linear in some features of its inputs. */
interface LinearRefitting<Fitted extends Model> extends LinearProblem {
  /** Turns a fit to the features into the learner's own model. */
  readonly toModel: (fit: LinearFit) => Fitted;
  /** Answers whenever the normal equations decline. */
  readonly fallback: Required<Refitter<Fitted>>;
}

/** Refits a linear regression without copying or centring its rows again. */
export function linearRefitter<Fitted extends Model>(
  features: Dataset,
  options: LinearRefitting<Fitted>,
): Refitter<Fitted> {
  const { toModel, fallback } = options, equations = new NormalEquations(features, options);
  const predictQuickly = features.x.columns === 1 && options.intercept
    ? linePredictor(equations, options.lambda)
    : equations.predictHeldOut.bind(equations);
  return {
    refit(counts, predictions) {
      const fit = equations.fit(counts);
      if (!fit) return fallback.refit(counts, predictions);
      affineMap(features.x, fit.slopes, fit.intercept, predictions);
      return toModel(fit);
    },
    predictHeldOut(heldOut, predictions) {
      if (!predictQuickly(heldOut, predictions)) fallback.predictHeldOut(heldOut, predictions);
    },
  };
}
