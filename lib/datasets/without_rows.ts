import type { Dataset } from "./dataset.ts";

/** A copy of the data without the `heldOut` rows, in its own order. */
export function withoutRows(data: Dataset, heldOut: Int32Array): Dataset {
  const rows = data.y.length, { columns, data: source } = data.x;
  const kept = rows - heldOut.length, gaps = heldOut.length > 1 ? heldOut.toSorted() : heldOut;
  // One buffer serves both arrays, since allocating costs more than copying a small sample.
  const buffer = new ArrayBuffer(8 * kept * (columns + 1));
  const x = new Float64Array(buffer, 0, kept * columns);
  const y = new Float64Array(buffer, x.byteLength, kept);
  for (let gap = 0, start = 0; gap <= gaps.length; gap++) {
    const end = gap < gaps.length ? gaps[gap] : rows;
    copy(source, start * columns, end * columns, x, (start - gap) * columns);
    copy(data.y, start, end, y, start - gap);
    start = end + 1;
  }
  return { x: { rows: kept, columns, data: x }, y };
}

function copy(from: Float64Array, start: number, end: number, to: Float64Array, at: number): void {
  if (end - start > 64) to.set(from.subarray(start, end), at);
  else for (let i = start; i < end; i++) to[at++] = from[i];
}
