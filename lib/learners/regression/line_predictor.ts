import type { NormalEquations } from "./normal_equations.ts";

/**
 * `NormalEquations.predictHeldOut` for one feature and an intercept, where the fit is a ratio of
 * four sums and the loops of a matrix solver would cost more than its arithmetic.
 */
export function linePredictor(
  equations: NormalEquations,
  lambda: number,
): NormalEquations["predictHeldOut"] {
  const { rows, data } = equations.design, level = equations.centres[2];
  const [, , , allX, allXX, , allY, allXY] = equations.wholeGram;
  const floor = equations.floor(1, allXX);
  return (heldOut, predictions) => {
    let sumX = allX, sumY = allY, sumXX = allXX, sumXY = allXY;
    for (let k = 0; k < heldOut.length; k++) {
      const x = data[3 * heldOut[k] + 1], y = data[3 * heldOut[k] + 2];
      sumX -= x, sumY -= y, sumXX -= x * x, sumXY -= x * y;
    }
    const kept = rows - heldOut.length, meanX = sumX / kept, meanY = sumY / kept;
    const spread = sumXX - sumX * meanX + lambda;
    if (!(spread > floor)) return false;
    const slope = (sumXY - sumX * meanY) / spread;
    for (let k = 0; k < heldOut.length; k++) {
      predictions[k] = level + meanY + slope * (data[3 * heldOut[k] + 1] - meanX);
    }
    return true;
  };
}
