import { InputError } from "../input_error.ts";
import type { DataFile } from "./data_file.ts";
import { MAX_FILE_BYTES, requireWithin } from "./limits.ts";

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
