import type { Dataset } from "../../datasets/dataset.ts";
import { affineMap } from "../../linalg/affine_map.ts";
import type { Model, Refitter } from "../learner.ts";
import { AnchoredDesign } from "./anchored_design.ts";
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
  const { x, y } = features;
  // Anchoring costs about what it saves in this many refits, so it waits until they have been made.
  let refitsLeft = options.lambda === 0 ? Math.ceil(2 * x.rows / x.columns) : Infinity;
  let anchored: AnchoredDesign | undefined;
  return {
    refit(counts, predictions) {
      if (refitsLeft-- === 0 && equations.fit()) anchored = new AnchoredDesign(equations.design);
      if (anchored?.solve(counts)) {
        const { misses, coefficients } = anchored;
        for (let i = 0; i < y.length; i++) predictions[i] = y[i] + misses[i];
        return toModel(equations.uncentre(coefficients));
      }
      const fit = equations.fit(counts);
      if (!fit) return fallback.refit(counts, predictions);
      affineMap(x, fit.slopes, fit.intercept, predictions);
      return toModel(fit);
    },
    predictHeldOut(heldOut, predictions) {
      if (!predictQuickly(heldOut, predictions)) fallback.predictHeldOut(heldOut, predictions);
    },
  };
}
