import { InputError } from "../input_error.ts";
import type { Matrix } from "../linalg/matrix.ts";
import { type DataFile, reading } from "./data_file.ts";
import type { Dataset } from "./dataset.ts";
import { isMatFile, readMatVariables } from "./mat_variables.ts";
import { readDataset } from "./read_dataset.ts";

/** A finite distribution, in which every row is equally likely. */
export interface Population extends Dataset {
  /** A name for each column of `x`. */
  readonly featureNames: readonly string[];
  /** What the source calls class -1 and class +1. */
  readonly classNames: readonly [negative: string, positive: string];
  /** The training sets that came with it, by size. */
  readonly samples: ReadonlyMap<number, Dataset>;
}

/** Linear classifiers are fitted to the whole population, which stays quick within these. */
const MOST_ROWS = 200_000, MOST_FEATURES = 300;

/**
 * Reads a two-class population of up to 200,000 rows and 300 features. A MAT file may hold it as
 * `allx` and `ally`, with training sets such as `train100x` and `train100y`. Any other file, or one
 * whose columns or rows are chosen, is read as `readDataset` does and has no training sets.
 *
 * @throws {InputError} Naming the cause and the place of any fault in the file.
 */
export function readPopulation(file: DataFile): Population {
  const asLaidOut = isMatFile(file) && file.label === undefined && file.features === undefined;
  const variables = asLaidOut ? readMatVariables(file) : new Map<string, Matrix>();
  const hasAll = variables.has("allx"), choosesRows = file.classes || file.dropMissing;
  const plain = !hasAll
    ? readDataset(file)
    : choosesRows && readDataset({ ...file, label: "ally", features: ["allx"] });
  if (!plain) file.onDecision?.('The population is "allx", with the labels "ally".');
  return reading(file, () => {
    const population = plain ? { ...plain, samples: new Map() } : fromVariables(variables);
    const { rows, columns } = population.x;
    if (rows <= MOST_ROWS && columns <= MOST_FEATURES) return population;
    throw new InputError(
      `it has ${rows} rows of ${columns} features, but a population may have at most ` +
        `${MOST_ROWS} rows of ${MOST_FEATURES}`,
    );
  });
}

function fromVariables(variables: ReadonlyMap<string, Matrix>): Population {
  const { columns } = variables.get("allx")!;
  const classes = [...new Set(variables.get("ally")?.data)].sort((a, b) => a - b);

  function pair(prefix: string): Dataset {
    const x = variables.get(`${prefix}x`)!, labels = variables.get(`${prefix}y`)?.data;
    const fault = labels?.length !== x.rows
      ? `"${prefix}y" must hold a label for each of the ${x.rows} rows of "${prefix}x"`
      : x.data.length === 0 || x.columns !== columns || !x.data.every(Number.isFinite)
      ? `"${prefix}x" must hold rows of ${columns || "one or more"} finite numbers`
      : classes.length !== 2 || !labels.every((y) => y === classes[0] || y === classes[1])
      ? `"${prefix}y" must hold two classes, the same as in the other variables`
      : undefined;
    if (fault) throw new InputError(fault);
    return { x, y: labels!.map((label) => label === classes[1] ? 1 : -1) };
  }

  const all = pair("all"), names = [...variables.keys()].filter((name) => /^train\d+x$/.test(name));
  return {
    ...all,
    featureNames: Array.from({ length: columns }, (_, j) => `x${j + 1}`),
    classNames: [String(classes[0]), String(classes[1])],
    samples: new Map(names.map((name) => pair(name.slice(0, -1))).map((set) => [set.x.rows, set])),
  };
}
