import { column } from "../linalg/matrix.ts";
import { mean } from "../statistics/summaries.ts";
import type { Dataset } from "./dataset.ts";

/**
 * Whether neighbouring rows are more alike than chance allows, as in a file sorted by its label or
 * by a feature. Folds of consecutive rows then test on a population that training has not seen.
 * It says so of fewer than one in a hundred data sets in random order.
 */
export function hasOrderedRows({ x, y }: Dataset): boolean {
  if (likenessOfNeighbours(y) > 2.5) return true;
  const threshold = Math.sqrt(12 + 2 * Math.log(x.columns));
  for (let j = 0; j < x.columns; j++) {
    if (likenessOfNeighbours(column(x, j)) > threshold) return true;
  }
  return false;
}

/** The correlation of each value with the next, in standard errors. NaN for a constant. */
function likenessOfNeighbours(values: Float64Array): number {
  const centre = mean(values);
  let products = 0, squares = 0;
  for (let i = 0; i < values.length; i++) {
    squares += (values[i] - centre) ** 2;
    if (i > 0) products += (values[i] - centre) * (values[i - 1] - centre);
  }
  return values.some((value) => value !== values[0])
    ? Math.sqrt(values.length) * products / squares
    : NaN;
}
