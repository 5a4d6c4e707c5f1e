import { InputError } from "../input_error.ts";

/** A user's data file, and how they asked for it to be read. */
export interface DataFile {
  /** The file's name, without its folder. */
  readonly name: string;
  /** Its contents. */
  readonly bytes: Uint8Array;
  /** The label column, by name or by number from 1. Found from the file by default. */
  readonly label?: string;
  /**
   * The feature columns, by name, by number from 1, or as a range such as `3-32`. By default, all
   * the others but IDs and free text.
   */
  readonly features?: readonly string[];
  /** The line of delimited text that names the columns, from 1. Found from the file by default. */
  readonly header?: number | "none";
  /** The labels that become -1 and +1. Rows of any other class are left out. */
  readonly classes?: readonly [negative: string, positive: string];
  /** Whether to leave out the rows that lack the label or a feature, and not refuse the file. */
  readonly dropMissing?: boolean;
  /** Receives a plain sentence for each thing that the reader decides for the user. */
  readonly onDecision?: (sentence: string) => void;
}

/** The largest data file that is read, in bytes. */
export const MAX_FILE_BYTES = 150_000_000;

/** The most bytes that the compressed variables of a MAT file may inflate to. */
export const MAX_INFLATED_BYTES = 200_000_000;

/** The most cells in a file, counting the zeros that a sparse format leaves out. */
export const MAX_CELLS = 15_000_000;

/** The most lines in a text file. */
export const MAX_LINES = 1_000_000;

/** The most columns in a table. */
export const MAX_COLUMNS = 100_000;

/** Refuses a count above its limit: `<subject> has more than 100,000 columns, …`. */
export function requireWithin(subject: string, count: number, limit: number, unit: string): void {
  if (count <= limit) return;
  throw new InputError(
    `${subject} has more than ${limit.toLocaleString("en-US")} ${unit}, which is the limit`,
  );
}

/** How often the character occurs. It stops past the limit on cells, so a refusal is quick. */
export function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = 0; count <= MAX_CELLS && (at = text.indexOf(character, at) + 1) > 0;) count++;
  return count;
}

/** Runs `read` on a file of an allowed size, and names the file in any complaint about it. */
export function reading<Contents>(file: DataFile, read: () => Contents): Contents {
  try {
    if (file.bytes.length === 0) throw new InputError("the file is empty");
    requireWithin("the file", file.bytes.length, MAX_FILE_BYTES, "bytes");
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Cannot read ${file.name}: ${error.message}`);
  }
}
