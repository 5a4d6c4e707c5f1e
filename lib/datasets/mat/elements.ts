import { InputError } from "../../input_error.ts";

/** One tagged piece of a MAT file. */
export interface Element {
  /** The format's code for what it holds. */
  readonly type: number;
  /** Its contents, without the tag. */
  readonly bytes: Uint8Array;
  /** Whether its numbers start with their least significant byte. */
  readonly littleEndian: boolean;
}

/** The type code of a variable. */
export const ARRAY = 14;
/** The type code of a variable packed by zlib. */
export const COMPRESSED = 15;

const TAG_BYTES = 8;

/** The elements that lie one after another in `outer`. `place` names it in messages. */
export function* elementsOf(outer: Element, place: string): Generator<Element, undefined> {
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
export interface Numbers {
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
export function numbersOf(element: Element | undefined, place: string): Numbers {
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
