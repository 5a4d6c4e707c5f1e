/** One axis of a chart. */
export interface Axis {
  /** What it measures, as plain text. */
  readonly label: string;
  /** Linear by default. */
  readonly scale?: "linear" | "log";
  /** Where it starts. Fitted to the data by default. */
  readonly min?: number;
  /** Where it ends. Fitted to the data by default. */
  readonly max?: number;
}

/** One series of a chart, made by `plot`. */
export interface Layer {
  /** How it is drawn. */
  readonly mark: string;
}

/** A chart as plain JSON. */
export interface Chart {
  /** The horizontal axis. */
  readonly x: Axis;
  /** The vertical axis. */
  readonly y: Axis;
  /** What is drawn, from back to front. */
  readonly layers: readonly Layer[];
}
