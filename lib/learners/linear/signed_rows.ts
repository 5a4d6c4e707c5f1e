import type { Dataset } from "../../datasets/dataset.ts";
import { affineMap } from "../../linalg/affine_map.ts";
import { cholesky } from "../../linalg/cholesky.ts";
import { type Matrix, row, zeros } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { independentDirections } from "./independent_directions.ts";
import { type LinearClassifier, linearClassifier } from "./linear_classifier.ts";
import { combineRows } from "./products.ts";
import { recentre } from "./recentre.ts";

/** A data set in the form that solvers want: the margins are `rows` times the coefficients. */
export interface SignedRows {
  /** Each row times its label, in a basis whose columns are far from dependent. */
  readonly rows: Matrix;
  /** The classifier that has these coefficients in that basis. */
  classifier(coefficients: Float64Array): LinearClassifier;
}

/** Columns are used as they come if the earlier ones leave this share of each unexplained. */
const DISTINCT = 1e-4;

/** Folds the labels and the intercept into the rows, and changes basis if that is needed. */
export function signedRows(data: Dataset, hasIntercept: boolean): SignedRows {
  const centred = hasIntercept ? recentre(data.x) : undefined,
    { x } = centred ?? data,
    { y } = data;
  const width = Number(hasIntercept) + x.columns;
  const signed = zeros(x.rows, width);
  for (let i = 0, from = 0, to = 0; i < x.rows; i++) {
    if (hasIntercept) signed.data[to++] = y[i];
    for (let j = 0; j < x.columns; j++) signed.data[to++] = y[i] * x.data[from++];
  }
  const classifier = (all: Float64Array) =>
    centred?.classifier(all.slice(1), all[0]) ?? linearClassifier(all.slice(), 0);

  const gram = weightedGram(signed);
  const squares = Float64Array.from({ length: width }, (_, j) => gram.data[j * width + j]);
  if (cholesky(gram, width, squares.map((total) => DISTINCT * total))) {
    return { rows: signed, classifier };
  }

  const directions = independentDirections(signed, centred && [0, ...centred.origin]);
  const rank = directions.rows;
  const rows = zeros(x.rows, rank);
  for (let i = 0; i < x.rows; i++) {
    affineMap(directions, row(signed, i), 0, row(rows, i));
  }
  return {
    rows,
    classifier(coefficients: Float64Array): LinearClassifier {
      const all = new Float64Array(width);
      combineRows(directions, coefficients, all, 0, rank);
      return classifier(all);
    },
  };
}
