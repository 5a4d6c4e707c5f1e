// Users' files.
export { isMatFile, readMatVariables } from "./mat_variables.ts";
export {
  describeDataset,
  type NamedDataset,
  readDataset,
  readRegressionDataset,
  type TwoClassDataset,
} from "./read_dataset.ts";
export { type Population, readPopulation } from "./read_population.ts";
