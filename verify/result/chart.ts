// A chart is plain JSON, so that it can be stored in a Result and drawn later.

/** One axis of a chart. */
export interface Axis<Place = number> {
  /** What it measures, as plain text. */
  readonly label: string;
  /** Linear by default. A log axis leaves out what is not positive; a square-root axis keeps 0. */
  readonly scale?: "linear" | "log" | "sqrt";
  /** Where it starts. Fitted to the data by default. */
  readonly min?: Place;
  /** Where it ends. Fitted to the data by default. */
  readonly max?: Place;
  /** Where the ticks go. Round numbers by default. */
  readonly ticks?: readonly Place[];
  /** Words in place of numbers: one for each of `ticks`, or else for 0, 1, 2 and so on. */
  readonly categories?: readonly string[];
}

/**
 * A place in the palette (0 blue, 1 vermilion, 2 green, 3 purple, 4 amber, 5 sky blue, 6 brown,
 * 7 indigo, and round again), the colour of the text, or grey.
 */
export type Color = number | "ink" | "muted";

/** The outline of a point. */
export type Shape = "circle" | "square" | "triangle" | "diamond" | "cross" | "plus";

/** The pattern of a line. */
export type Dash = "solid" | "dashed" | "dotted" | "dash-dot" | "long" | "dash-dot-dot";

/** Where words stand from the point that they name. */
export type Side = "above" | "below" | "left" | "right" | "on";

/** Coordinates along one axis. A gap is null. */
export type Coordinates = readonly (number | null)[];

/** What every layer may have. */
export interface LayerStyle {
  /** Its entry in the legend, as plain text. A layer without one has no entry. */
  readonly label?: string;
  /** By default, data take the next free colour, boundaries are ink and rules are grey. */
  readonly color?: Color;
}

/** A lower and an upper value for each point. */
export interface Limits<Values = Coordinates> {
  /** The lower values. */
  readonly low: Values;
  /** The upper values. */
  readonly high: Values;
}

/** Points in the plane, as two lists of one length. */
export interface Path {
  /** The horizontal coordinates. */
  readonly x: Coordinates;
  /** The vertical coordinates. */
  readonly y: Coordinates;
}

/** How a line is drawn. */
export interface LineStyle extends LayerStyle {
  /** Whether the line is dashed. */
  readonly dashed?: boolean;
  /** Its pattern, which tells curves apart in grey. `dashed: true` is short for "dashed". */
  readonly dash?: Dash;
  /** Normal by default. A wide, pale line stays in sight under others that run along it. */
  readonly width?: "thin" | "normal" | "wide";
  /** Writes the label at the curve's right-hand end, and not in the legend. */
  readonly labelAtEnd?: boolean;
  /** Whether each point is marked, or with what. Each colour has its own shape by default. */
  readonly markers?: boolean | Shape;
  /** Whether each value holds until the next x, as in a distribution function. */
  readonly steps?: boolean;
}

/** Points joined in order. */
export interface LineLayer extends LineStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "line";
  /** A shaded band around the line. */
  readonly band?: Limits;
  /** Whether the band reaches two standard errors each way, which the figure then says. */
  readonly isEstimated?: boolean;
}

/** How points are drawn. */
export interface PointsStyle extends LayerStyle {
  /** A circle by default. */
  readonly shape?: Shape;
  /** Normal by default. Small suits thousands of points, and a ring goes around other points. */
  readonly size?: "small" | "normal" | "large" | "ring";
  /** Whether only the outline is drawn. */
  readonly hollow?: boolean;
}

/** A scatter plot. */
export interface PointsLayer extends PointsStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "points";
  /** The ends of a vertical bar through each point. */
  readonly errorBars?: Limits;
  /** Whether the bars reach two standard errors each way, which the figure then says. */
  readonly isEstimated?: boolean;
  /** How many points each mark stands for, which its area shows. */
  readonly counts?: readonly number[];
}

/** Bars that rise from zero. */
export interface BarsLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "bars";
}

/** An arrow from its first point to its second. */
export interface ArrowLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "arrow";
  /** Words beyond its head. */
  readonly text?: string;
}

/** Words at one point. */
export interface TextLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "text";
  /** The words, as plain text. */
  readonly text: string;
  /** Where they stand from the point. Above it by default. */
  readonly side?: Side;
}

/** A histogram whose area is 1. */
export interface HistogramLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "histogram";
  /** The edges of the bins: one more than there are densities. */
  readonly x: Coordinates;
  /** The density in each bin. */
  readonly y: Coordinates;
}

/** Box plots. */
export interface BoxesLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "boxes";
  /** The medians. */
  readonly y: Coordinates;
  /** The ends of the boxes. */
  readonly quartiles: Limits;
  /** The 5% and 95% quantiles. */
  readonly whiskers: Limits;
}

/** The quantiles of one sample against those of another, with the diagonal. */
export interface QuantilesLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "quantiles";
}

/** The colours of the two sides of a boundary. */
export interface Shading {
  /** Where the score is positive. */
  readonly positive: Color;
  /** Where the score is negative. Left clear if absent. */
  readonly negative?: Color;
}

/** The curve on which a classifier's score is zero. */
export interface BoundaryLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "boundary";
  /** The left and right edges of the window that was searched. */
  readonly x: Coordinates;
  /** Its bottom and top edges. */
  readonly y: Coordinates;
  /** The outlines of the positive region. They close outside the window. */
  readonly outlines: readonly Path[];
  /** Whether the curve is dashed. */
  readonly dashed?: boolean;
  /** Whether the curve is thin, as one contour among several is. */
  readonly thin?: boolean;
  /** A light tint on each side. */
  readonly shade?: Shading;
}

/** A dashed straight line across the chart: one of `x` and `y` holds its place, the other is empty. */
export interface RuleLayer extends LayerStyle, Path {
  /** Marks the layer's type. */
  readonly mark: "rule";
  /** Writes the label beside the line, and not in the legend. */
  readonly labelAtEnd?: boolean;
}

/** One series of a chart, made by `plot`. */
export type Layer =
  | LineLayer
  | PointsLayer
  | BarsLayer
  | ArrowLayer
  | TextLayer
  | HistogramLayer
  | BoxesLayer
  | QuantilesLayer
  | BoundaryLayer
  | RuleLayer;

/** A chart as plain JSON. */
export interface Chart<Place = number> {
  /** The horizontal axis. */
  readonly x: Axis<Place>;
  /** The vertical axis. */
  readonly y: Axis<Place>;
  /** Whether a unit is as long on one axis as on the other, as suits points in a plane. */
  readonly equalAspect?: boolean;
  /** What is drawn, from back to front. */
  readonly layers: readonly Layer[];
}
