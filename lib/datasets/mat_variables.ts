import { Unzlib } from "fflate/browser";
import { InputError } from "../input_error.ts";
import { type Matrix, zeros } from "../linalg/matrix.ts";
import {
  type DataFile,
  MAX_CELLS,
  MAX_INFLATED_BYTES,
  reading,
  requireWithin,
} from "./data_file.ts";
import { quoted } from "./table.ts";

const HEADER_BYTES = 128, LEVEL_5 = 1, HDF5_BASED = 2, MAX_VARIABLES = 10_000, PIECE_BYTES = 16_384;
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
      const inflated = inflate(stored.bytes, place, inflatedBytes);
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

/** A piece at a time, so that a small file that inflates without end is refused quickly. */
function inflate(bytes: Uint8Array, place: string, inflatedSoFar: number): Uint8Array {
  const pieces: Uint8Array[] = [], stream = new Unzlib((piece) => pieces.push(piece));
  const damaged = new InputError(`${place} is damaged: it cannot be decompressed`);
  let length = 0;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const known = pieces.length;
    try {
      stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
    } catch {
      throw damaged;
    }
    for (const piece of pieces.slice(known)) length += piece.length;
    const subject = `with ${place} inflated the file`;
    requireWithin(subject, inflatedSoFar + length, MAX_INFLATED_BYTES, "bytes");
  }
  const whole = new Uint8Array(length);
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  // fflate passes over the checksum, and a damaged stream may well inflate to wrong numbers.
  if (bytes.length < 4 || adler32(whole) !== viewOf(bytes).getInt32(bytes.length - 4)) {
    throw damaged;
  }
  return whole;
}

function adler32(bytes: Uint8Array): number {
  let low = 1, high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high << 16 | low;
}

function ascii(bytes: Uint8Array, start: number, end: number): string {
  return String.fromCharCode(...bytes.subarray(start, end));
}

const SPARSE_CLASS = 5, LAST_NUMERIC_CLASS = 15, COMPLEX_FLAG = 0x800, LOGICAL_FLAG = 0x200;
const UINT8 = 2;

/**
 * One variable of a MAT file, or nothing if it is not a real matrix with entries.
 * `cellsSoFar` counts the variables before it towards the limit.
 */
function readArray(
  array: Element,
  { place, cellsSoFar }: { place: string; cellsSoFar: number },
): [name: string, value: Matrix] | undefined {
  const parts = elementsOf(array, place);
  const next = () => numbersOf(parts.next().value, place);
  const damaged = (fault: string) => new InputError(`${place} is damaged: ${fault}`);

  const flags = next();
  if (flags.length === 0) throw damaged("it has no class");
  const kind = flags.at(0) & 0xff;
  if (kind < SPARSE_CLASS || kind > LAST_NUMERIC_CLASS || flags.at(0) & COMPLEX_FLAG) return;
  const shape = next();
  if (shape.length !== 2) return;
  const name = new TextDecoder().decode(parts.next().value?.bytes.subarray(0, 4096));
  const rows = shape.at(0), columns = shape.at(1);
  place = `variable ${quoted(name)}`;
  if (![rows, columns].every((size) => Number.isInteger(size) && size >= 0)) {
    throw damaged(`its size is ${rows} by ${columns}`);
  }
  // MATLAB keeps its own bookkeeping in a variable with no name.
  if (name === "" || rows * columns === 0) return;
  requireWithin(`with ${place} the file`, cellsSoFar + rows * columns, MAX_CELLS, "cells");

  let value: Matrix | undefined;
  if (kind === SPARSE_CLASS) {
    const rowOf = next(), starts = next(), stored = parts.next().value;
    let values = numbersOf(stored, place);
    // MATLAB tags the values of a sparse logical as doubles, but gives each one byte.
    if (
      flags.at(0) & LOGICAL_FLAG && starts.length > columns && values.length < starts.at(columns)
    ) {
      values = numbersOf({ ...stored!, type: UINT8 }, place);
    }
    value = fromSparse(rows, columns, { rowOf, starts, values });
  } else value = fromColumns(rows, columns, next());
  if (!value) throw damaged(`its entries do not fit its size, ${rows} by ${columns}`);
  return [name, value];
}

function fromColumns(rows: number, columns: number, values: Numbers): Matrix | undefined {
  if (values.length !== rows * columns) return;
  const result = zeros(rows, columns);
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < rows; i++) result.data[i * columns + j] = values.at(j * rows + i);
  }
  return result;
}

/** Column j holds the entries from `starts[j]` up to `starts[j + 1]`. */
function fromSparse(
  rows: number,
  columns: number,
  { rowOf, starts, values }: Record<"rowOf" | "starts" | "values", Numbers>,
): Matrix | undefined {
  if (starts.length !== columns + 1 || starts.at(0) !== 0) return;
  const result = zeros(rows, columns);
  for (let j = 0, k = 0; j < columns; j++) {
    const end = starts.at(j + 1);
    if (!(end >= k && end <= Math.min(rowOf.length, values.length))) return;
    for (; k < end; k++) {
      const i = rowOf.at(k);
      if (!(Number.isInteger(i) && i >= 0 && i < rows)) return;
      result.data[i * columns + j] = values.at(k);
    }
  }
  return result;
}

/** One tagged piece of a MAT file. */
interface Element {
  /** The format's code for what it holds. */
  readonly type: number;
  /** Its contents, without the tag. */
  readonly bytes: Uint8Array;
  /** Whether its numbers start with their least significant byte. */
  readonly littleEndian: boolean;
}

/** The type code of a variable. */
const ARRAY = 14;
/** The type code of a variable packed by zlib. */
const COMPRESSED = 15;

const TAG_BYTES = 8;

/** The elements that lie one after another in `outer`. `place` names it in messages. */
function* elementsOf(outer: Element, place: string): Generator<Element, undefined> {
  const { bytes, littleEndian } = outer;
  const view = viewOf(bytes);
  const cutShort = () => new InputError(`${place} is cut short: the file is truncated or damaged`);
  for (let at = 0; at < bytes.length;) {
    if (at + TAG_BYTES > bytes.length) throw cutShort();
    const word = view.getUint32(at, littleEndian);
    // Up to four bytes of contents share the tag's eight, with their length in the upper half-word.
    const isSmall = word >>> 16 !== 0;
    const length = isSmall ? word >>> 16 : view.getUint32(at + 4, littleEndian);
    const start = at + (isSmall ? 4 : TAG_BYTES), type = word & 0xffff;
    if (start + length > (isSmall ? at + TAG_BYTES : bytes.length)) throw cutShort();
    yield { type, bytes: bytes.subarray(start, start + length), littleEndian };
    at = type === COMPRESSED ? start + length : at + Math.ceil((start + length - at) / 8) * 8;
  }
}

/** A list of numbers that are decoded when asked for, so a false length allocates nothing. */
interface Numbers {
  /** How many there are. */
  readonly length: number;
  /** The one at `index`. */
  at(index: number): number;
}

type Getter = Extract<keyof DataView, `get${string}`>;
const NUMBER_TYPES: Record<number, [getter: Getter, size: number]> = {
  1: ["getInt8", 1],
  2: ["getUint8", 1],
  3: ["getInt16", 2],
  4: ["getUint16", 2],
  5: ["getInt32", 4],
  6: ["getUint32", 4],
  7: ["getFloat32", 4],
  9: ["getFloat64", 8],
  12: ["getBigInt64", 8],
  13: ["getBigUint64", 8],
};

/** The numbers in an element. MATLAB stores doubles in the narrowest type that holds them. */
function numbersOf(element: Element | undefined, place: string): Numbers {
  if (!element || !(element.type in NUMBER_TYPES)) {
    throw new InputError(`${place} is damaged: numbers are missing from it`);
  }
  const [getter, size] = NUMBER_TYPES[element.type];
  const view = viewOf(element.bytes);
  return {
    length: Math.floor(element.bytes.length / size),
    at: (index) => Number(view[getter](index * size, element.littleEndian)),
  };
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
