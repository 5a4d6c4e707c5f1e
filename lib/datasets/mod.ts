// Users' files.
export { describeDataset } from "./describe_dataset.ts";
export { isMatFile, readMatVariables } from "./mat/mat_variables.ts";
export {
  type NamedDataset,
  readDataset,
  readRegressionDataset,
  type TwoClassDataset,
} from "./read_dataset.ts";
export { type Population, readPopulation } from "./read_population.ts";
