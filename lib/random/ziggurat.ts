// Marsaglia and Tsang's ziggurat covers half of the bell curve with layers of equal area.

export const LAYERS = 256;
/** Where the base layer ends and the tail begins. */
export const TAIL_START = 3.6541528853610088;
const LAYER_AREA = 0.004928673233974655;

export const bell = (x: number): number => Math.exp(-0.5 * x * x);

/** The half-width of each layer, from the base up to a width of zero. */
export const WIDTHS: Float64Array = new Float64Array(LAYERS + 1);
WIDTHS[0] = LAYER_AREA / bell(TAIL_START);
WIDTHS[1] = TAIL_START;
for (let layer = 2; layer < LAYERS; layer++) {
  const below = WIDTHS[layer - 1];
  WIDTHS[layer] = Math.sqrt(-2 * Math.log(LAYER_AREA / below + bell(below)));
}

/** The height of each layer's floor. */
export const HEIGHTS: Float64Array = WIDTHS.map(bell);
