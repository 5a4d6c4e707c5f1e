// Users' files, feature scaling, and generated stand-ins for the course's data.
export { describeDataset } from "./describe_dataset.ts";
export { isMatFile, readMatVariables } from "./mat/mat_variables.ts";
export {
  type NamedDataset,
  readDataset,
  readRegressionDataset,
  type TwoClassDataset,
} from "./read_dataset.ts";
export { featureRanges, fitScaling, scaled, type ScaledModel } from "./scaled.ts";
export { type StandIn, standIn } from "./stand_in.ts";
export { type Population, readPopulation } from "./read_population.ts";
