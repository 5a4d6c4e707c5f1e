import { requireFinite, requireInteger } from "../arguments.ts";

/**
 * The exact chance that, of some uniform points in the unit cube, the first has a neighbour within
 * `distance` in the maximum norm. It takes up to 10,000 points.
 */
export function nearestNeighbourCdf(
  distance: number,
  options: { points: number; dimensions: number },
): number {
  const { points, dimensions } = options, action = "find a nearest-neighbour law";
  requireFinite(action, "distance", distance);
  requireInteger(action, "points", points, 2, 10_000);
  requireInteger(action, "dimensions", dimensions, 1, 1e9);
  if (distance <= 0 || distance >= 1) return Number(distance >= 1);

  // The alternating sum below cancels about one bit a point, so it runs in long fixed point.
  // The answer is at least distance^dimensions, and has to keep its digits however small that is.
  const depth = Math.min(1100, Math.ceil(-dimensions * Math.log2(distance)));
  const bits = BigInt(points + depth + 100), one = 1n << bits;
  const times = (a: bigint, b: bigint): bigint => (a * b) >> bits;
  const raise = (base: bigint, power: number): bigint =>
    power === 1 ? base : times(raise(times(base, base), power >> 1), power % 2 ? base : one);

  // Along one axis, the part of [0, 1] within reach grows from `shortest` at an end to `longest`.
  const exponent = Math.ceil(Math.log2(distance));
  const shortest = BigInt(distance * 2 ** 100 / 2 ** exponent) << (bits - 100n + BigInt(exponent));
  const longest = distance < 0.5 ? 2n * shortest : one;
  const plateau = distance < 0.5 ? one - 2n * shortest : 2n * shortest - one;

  // Inclusion and exclusion over the j other points that all fall within reach.
  let total = 0n, choices = 1n, shortPower = shortest, longPower = longest;
  for (let j = 1n; j < points; j++) {
    const onPlateau = times(plateau, longPower);
    shortPower = times(shortPower, shortest);
    longPower = times(longPower, longest);
    choices = choices * (BigInt(points) - j) / j;
    const term = choices * raise(onPlateau + 2n * (longPower - shortPower) / (j + 1n), dimensions);
    total += j % 2n ? term : -term;
  }
  const dropped = Math.max(0, total.toString(2).length - 64);
  return Math.max(
    0,
    Number(total >> BigInt(dropped)) / 2 ** 64 * 2 ** (dropped + 64 - Number(bits)),
  );
}
