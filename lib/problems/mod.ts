// The book's own problems, whose best rules and risks are known.
export { drawCorners, labelBySide } from "./cube_corners.ts";
export { type NoisyParabola, noisyParabola } from "./noisy_parabola.ts";
export { type StandIn, standIn } from "./stand_in.ts";
