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
