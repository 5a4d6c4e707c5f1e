/** A user's data file, and how they asked for it to be read. */
export interface DataFile {
  /** The file's name, without its folder. */
  readonly name: string;
  /** Its contents. */
  readonly bytes: Uint8Array;
  /** The label column, by name or by number from 1. The last column by default. */
  readonly label?: string;
  /** The feature columns, by name or by number from 1. All the others by default. */
  readonly features?: readonly string[];
}
