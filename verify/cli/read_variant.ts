import { readFileSync } from "node:fs";
import { InputError } from "../../lib/input_error.ts";
import { specId, type Values } from "../spec/definition.ts";

/** A stored variant of the book: a seed, and parameters by spec. */
export interface Variant {
  readonly seed?: number;
  readonly specs: Readonly<Record<string, Values>>;
}

const EXAMPLE =
  `{ "seed": 2027, "specs": { "2_optimal_prediction/1_bayes_error": { "rho": 0.5 } } }`;

export function readVariant(path: string): Variant {
  const fault = (cause: string): InputError =>
    new InputError(`${path}: ${cause}. A variant looks like:\n  ${EXAMPLE}`);
  const text = new TextDecoder().decode(readFileSync(path));
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    throw fault((error as Error).message);
  }
  if (!isRecord(stored)) throw fault("it is not an object");
  const { seed, specs = {}, ...others } = stored;
  if (Object.keys(others).length > 0) {
    throw fault(`"${Object.keys(others)[0]}" is neither "seed" nor "specs"`);
  }
  if (seed !== undefined && !(Number.isSafeInteger(seed) && Number(seed) >= 0)) {
    throw fault(`"seed" must be a whole number, but is ${JSON.stringify(seed)}`);
  }
  if (!isRecord(specs) || !Object.values(specs).every(isRecord)) {
    throw fault(`"specs" must map each spec to its parameters`);
  }
  // A spec may be named by its id or by its file.
  const byId = Object.fromEntries(
    Object.entries(specs).map(([name, values]) => [specId(name), values as Values]),
  );
  if (Object.keys(byId).length < Object.keys(specs).length) throw fault("it names one spec twice");
  return { seed: seed as number | undefined, specs: byId };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
