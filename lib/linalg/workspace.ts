const POOL_LENGTH = 32_768;
let pool = new ArrayBuffer(0), used = 0;

/**
 * Zeros for private use. Allocating a buffer costs as much as a whole small fit, so short arrays
 * share one. Never hand the result to a user, who may expect its `buffer` to hold nothing else.
 */
export function workspace(length: number): Float64Array {
  if (length > POOL_LENGTH / 8) return new Float64Array(length);
  if (used + 8 * length > pool.byteLength) pool = new ArrayBuffer(8 * POOL_LENGTH), used = 0;
  const array = new Float64Array(pool, used, length);
  used += 8 * length;
  return array;
}
