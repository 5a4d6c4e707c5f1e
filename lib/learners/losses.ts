/** The squared difference between a prediction and its target. */
export function squaredLoss(prediction: number, target: number): number {
  return (prediction - target) * (prediction - target);
}

/** 1 unless the score has the sign of the label (-1 or +1). A score of zero is an error. */
export function zeroOneLoss(score: number, label: number): number {
  return score * label > 0 ? 0 : 1;
}

/** How far the margin, score times label, falls short of 1. */
export function hingeLoss(score: number, label: number): number {
  return Math.max(0, 1 - score * label);
}

/** ln(1 + exp(-margin)), without overflow at any margin. */
export function logisticLoss(score: number, label: number): number {
  const margin = score * label;
  return Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
}
