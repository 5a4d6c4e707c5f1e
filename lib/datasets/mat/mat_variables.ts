import { inflateSync } from "node:zlib";
import { InputError } from "../../input_error.ts";
import type { Matrix } from "../../linalg/matrix.ts";
import type { DataFile } from "../data_file.ts";
import { MAX_INFLATED_BYTES, reading, requireWithin } from "../limits.ts";
import { ARRAY, COMPRESSED, type Element, elementsOf } from "./elements.ts";
import { readArray } from "./read_array.ts";

const HEADER_BYTES = 128, LEVEL_5 = 1, HDF5_BASED = 2, MAX_VARIABLES = 10_000;
const SAVE_AGAIN = "save it again with save -v7";

/** Whether the file is MATLAB's, by its name or by its first bytes. */
export function isMatFile({ name, bytes }: DataFile): boolean {
  return /\.mat$/i.test(name) || /^MATLAB \d\.\d MAT-file/.test(ascii(bytes, 0, 19));
}

/**
 * The real matrices of a MATLAB Level 5 file by name, sparse and logical ones included.
 * Text, cells, structures and complex arrays are left out.
 *
 * @throws {InputError} If the file is damaged, too large or of another version.
 */
export function readMatVariables(file: DataFile): Map<string, Matrix> {
  return reading(file, () => matVariables(file.bytes));
}

/** As `readMatVariables`, with messages that do not yet name the file. */
export function matVariables(bytes: Uint8Array): Map<string, Matrix> {
  const variables = new Map<string, Matrix>();
  const contents = bodyOf(bytes);
  let cellsSoFar = 0, inflatedBytes = 0, count = 0;
  for (const stored of elementsOf(contents, `the last variable, at byte ${bytes.length},`)) {
    requireWithin("the file", ++count, MAX_VARIABLES, "variables");
    const place = `variable ${count} (at byte ${stored.bytes.byteOffset - bytes.byteOffset - 8})`;
    let array: Element | undefined = stored;
    if (stored.type === COMPRESSED) {
      const inflated = inflate(stored.bytes, place, MAX_INFLATED_BYTES - inflatedBytes);
      inflatedBytes += inflated.length;
      array = elementsOf({ ...stored, bytes: inflated }, place).next().value;
    }
    if (array?.type !== ARRAY) throw new InputError(`${place} is damaged: it is not an array`);
    const variable = readArray(array, { place, cellsSoFar });
    if (!variable) continue;
    variables.set(...variable);
    cellsSoFar += variable[1].data.length;
  }
  return variables;
}

function bodyOf(bytes: Uint8Array): Element {
  const order = ascii(bytes, HEADER_BYTES - 2, HEADER_BYTES), littleEndian = order === "IM";
  const version = littleEndian ? bytes[125] : order === "MI" ? bytes[124] : undefined;
  if (version === HDF5_BASED || ascii(bytes, 1, 4) === "HDF") {
    throw new InputError(`its header says that it is HDF5-based (version 7.3): ${SAVE_AGAIN}`);
  }
  if (bytes.length < HEADER_BYTES && ascii(bytes, 0, 6) === "MATLAB") {
    throw new InputError(`the header is cut short at byte ${bytes.length}: the file is truncated`);
  }
  if (version !== LEVEL_5) throw new InputError(`it has no MAT Level 5 header: ${SAVE_AGAIN}`);
  return { type: ARRAY, bytes: bytes.subarray(HEADER_BYTES), littleEndian };
}

function inflate(bytes: Uint8Array, place: string, room: number): Uint8Array {
  try {
    return inflateSync(bytes, { maxOutputLength: Math.max(1, room) });
  } catch (error) {
    const size = error instanceof RangeError ? Infinity : 0;
    requireWithin(`with ${place} inflated the file`, size, MAX_INFLATED_BYTES, "bytes");
    throw new InputError(`${place} is damaged: it cannot be decompressed`);
  }
}

function ascii(bytes: Uint8Array, start: number, end: number): string {
  return String.fromCharCode(...bytes.subarray(start, end));
}
