// The pictures of one fitted SVM, for "Choosing the width of a Gaussian kernel".
import {
  column,
  type Dataset,
  featureRanges,
  type FigureOptions,
  type Matrix,
  plot,
  quantiles,
  range,
  row,
  selectRows,
} from "@assay/assay";

const MOST_POINTS = 2000, MOST_RINGED = 250, CLOSE_UP_POINTS = 110;

type Span = readonly [number, number];

/** What is drawn, for points of the plane. */
export interface Scene {
  readonly data: Dataset;
  readonly featureNames: readonly string[];
  readonly classNames: readonly [negative: string, positive: string];
  readonly score: (points: Matrix) => ArrayLike<number>;
  readonly isSupport: (row: number) => boolean;
  /** The first sentence of the caption. */
  readonly finding: string;
}

/** A window that holds about a hundred points, around the middle of the data. */
function closeUpWindow(x: Matrix): Span[] {
  const ranges = featureRanges(x), rows = range(0, x.rows - 1);
  const distancesFrom = (centre: ArrayLike<number>): number[] =>
    rows.map((i) =>
      Math.max(...ranges.map(([low, high], j) => Math.abs(row(x, i)[j] - centre[j]) / (high - low)))
    );
  const middle = ranges.map((_, j) => quantiles(column(x, j), [0.5])[0]);
  // Many points may coincide, and a window needs some width.
  const reach = Math.max(0.01, ...quantiles(distancesFrom(middle), [CLOSE_UP_POINTS / x.rows]));
  return ranges.map(([low, high], j) => [
    middle[j] - reach * (high - low),
    middle[j] + reach * (high - low),
  ]);
}

/** The boundary over the data. Where rings would hide a crowd, a close-up has them instead. */
export function svmPictures(scene: Scene): { whole: FigureOptions; closeUp?: FigureOptions } {
  const { data, featureNames, classNames: [negative, positive], score, isSupport, finding } = scene;
  const rows = range(0, data.y.length - 1);

  function draw([x, y]: readonly Span[], shown: number[], { hasRings }: { hasRings: boolean }) {
    const points = selectRows(data, shown);
    const where = (k: number): boolean => isSupport(shown[k]);
    return {
      x: { label: featureNames[0], min: x[0], max: x[1] },
      y: { label: featureNames[1], min: y[0], max: y[1] },
      layers: [
        ...plot.classes({ ...points, labels: [`Class ${positive}`, `Class ${negative}`] }),
        ...hasRings ? [plot.rings({ label: "Support vector", x: points.x, where })] : [],
        plot.boundary({
          label: "Boundary",
          score,
          x,
          y,
          cells: shown.length < rows.length && hasRings ? 40 : 80,
          shade: { positive: 0 },
        }),
      ],
    };
  }

  const caption = `${finding} The shaded side answers ${positive}.`;
  const alt = `Two classes of points and a boundary. ${finding}`;
  if (rows.length <= MOST_RINGED) {
    return { whole: { caption, alt, ...draw(featureRanges(data.x), rows, { hasRings: true }) } };
  }

  const window = closeUpWindow(data.x), [[left, right], [bottom, top]] = window;
  const inside = rows.filter((i) =>
    window.every(([low, high], j) => low <= row(data.x, i)[j] && row(data.x, i)[j] <= high)
  ).slice(0, MOST_RINGED);
  const whole = draw(featureRanges(data.x), rows.slice(0, MOST_POINTS), { hasRings: false });
  const frame = plot.line({
    label: "Close-up",
    color: "ink",
    dash: "dashed",
    x: [left, right, right, left, left],
    y: [bottom, bottom, top, top, bottom],
  });
  return {
    whole: {
      ...whole,
      caption: caption + (rows.length > MOST_POINTS ? " The first 2,000 rows are drawn." : ""),
      alt,
      layers: [...whole.layers, frame],
    },
    closeUp: {
      caption: `A close-up of the dashed frame. Of the ${inside.length} points drawn, the ` +
        `${inside.filter(isSupport).length} with rings are support vectors.`,
      alt: "A small part of the same picture, with a ring around each support vector.",
      ...draw(window, inside, { hasRings: true }),
    },
  };
}
