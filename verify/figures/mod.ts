export type * from "../result/chart.ts";
/** Builders for the layers of a figure: `plot.line`, `plot.points`, `plot.histogram` and more. */
export * as plot from "./plot.ts";
