import { Random } from "../../lib/random/random.ts";
import { createClaims } from "../claims/create_claims.ts";
import type { Context } from "../claims/target.ts";
import type { Block, ProseRole } from "../result/result.ts";
import { figureBlock, listingBlock, proseBlock, tableBlock, valueBlock } from "./blocks.ts";
import { createExperiment } from "./experiment.ts";
import type { PartTools, ProseTag, Streams } from "./page.ts";

/** Hands out one run's names and streams, and the tools that turn a part's calls into blocks. */
export class Recorder {
  readonly #names = new Set<string>();
  readonly #root: Random;
  readonly #settings: Omit<Context, "rng">;

  constructor(id: string, { seed, ...settings }: Omit<Context, "rng"> & { seed: number }) {
    this.#root = new Random(seed).split(id);
    this.#settings = settings;
  }

  /** A name keys a stream, a file or a line of the snapshot, so it can be used only once. */
  reserve(kind: string, name: string): void {
    if (typeof name !== "string" || !name.trim()) {
      throw new TypeError(`Cannot add a ${kind} with no name`);
    }
    const key = `${kind} "${name}"`;
    if (this.#names.has(key)) throw new Error(`Duplicate name: this spec already has a ${key}`);
    this.#names.add(key);
  }

  readonly streams: Streams = {
    random: (name) => this.#stream("stream", name),
    experiment: (name, draw) => createExperiment(this.#stream("stream", name), draw),
  };

  toolsFor(emit: (block: Block) => void): PartTools {
    const tag = (role: ProseRole): ProseTag => (template, ...values) =>
      emit(proseBlock(role, template, values));
    const emitNamed = (block: Block & { name: string }): void => {
      this.reserve(block.kind, block.name);
      emit(block);
    };
    return {
      question: tag("question"),
      prose: tag("derivation"),
      conclusion: tag("conclusion"),
      erratum: tag("erratum"),
      claim: createClaims({
        open: (statement) => ({ ...this.#settings, rng: this.#stream("claim", statement) }),
        record: emit,
      }),
      value(name, value, options) {
        emitNamed(valueBlock(name, value, options));
        return value;
      },
      table: (name, options) => emitNamed(tableBlock(name, options)),
      figure: (name, options) => emitNamed(figureBlock(name, options)),
      listing: (functions, options) => emit(listingBlock(functions, options)),
      sheetData: (name, options) => {
        // It shares the tables' file names.
        this.reserve("table", name);
        emit({ ...tableBlock(name, options), kind: "sheetData" });
      },
    };
  }

  #stream(kind: string, name: string): Random {
    this.reserve(kind, name);
    return this.#root.split(kind).split(name);
  }
}
