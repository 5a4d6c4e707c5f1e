// Keeps three workers on the reader's latest variant: a preview, the real run, and a painter.
import type { Result } from "../result/result.ts";
import type { RunOptions } from "../spec/definition.ts";
import type { Painting, Regions, Sitting } from "./painter.ts";
import { advance, blocksMade, merge, type Progress, type Step } from "./progress.ts";
import type { Job, Scripts } from "./runner.ts";

/** What the page does with a rerun. */
export interface Viewer {
  isPhone(): boolean;
  /** Gets new HTML. While a slider moves, it may be that of a preview just overtaken. */
  show(regions: Regions, progress: Progress, isLatest: boolean): void;
  finish(result: Result): void;
  fail(message: string, isInput: boolean): void;
}

/** A preview this young is left to end: a moving slider needs pictures, and a warm worker is fast. */
const PATIENCE_MS = 400;
/** How long a variant must stand before its claims are worth starting. */
const SETTLE_MS = 80;
/** Verdicts are painted in batches, which leaves the processor to the run. */
const BATCH_MS = 300;
/** A preview that is no further than the real run for this long only does the same work twice. */
const LEVEL_MS = 500;

/** A worker with one job at a time. Specs are synchronous, so only ending it can stop one. */
class Runner {
  readonly #url: string;
  #worker: Worker;
  isBusy = false;

  constructor(url: string) {
    this.#worker = new Worker(this.#url = url);
  }

  start(job: Job, onStep: (step: Step) => void): void {
    this.stop();
    this.isBusy = true;
    const receive = (step: Step): void => {
      if ("ended" in step || "failure" in step) this.isBusy = false;
      onStep(step);
    };
    this.#worker.onmessage = ({ data }) => receive(data);
    this.#worker.onerror = ({ message }) => {
      this.stop();
      receive({ failure: message ?? "The worker stopped", isInput: false });
    };
    this.#worker.postMessage(job);
  }

  stop(): void {
    if (!this.isBusy) return;
    this.isBusy = false;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = new Worker(this.#url);
  }
}

interface Run {
  readonly options: RunOptions;
  previewedAt?: number;
  preview?: Progress;
  real?: Progress;
  hasEnded?: boolean;
}

export class Rerun {
  readonly #spec: Job["spec"];
  readonly #code: string | undefined;
  readonly #viewer: Viewer;
  readonly #previewer: Runner;
  readonly #checker: Runner;
  readonly #painter: Worker;
  #latest?: Run;
  #previewed?: Run;
  #unpainted?: Run;
  #isPainting = false;
  #timers: ReturnType<typeof setTimeout>[] = [];

  /** `code` is the text of the spec's file, for its listings. */
  constructor(scripts: Scripts, code: string | undefined, viewer: Viewer) {
    // From file://, a worker can only be started on a Blob.
    const urlOf = (text: string): string =>
      URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    const runner = urlOf(scripts.runner);
    this.#previewer = new Runner(runner);
    this.#painter = new Worker(urlOf(scripts.painter));
    this.#checker = new Runner(runner);
    this.#spec = scripts.spec;
    this.#code = code;
    this.#viewer = viewer;
  }

  /** Drops the run that is going on, and starts this one. */
  start(options: RunOptions): void {
    this.#timers.forEach(clearTimeout);
    this.#checker.stop();
    const run = this.#latest = { options };
    const age = performance.now() - (this.#previewed?.previewedAt ?? 0);
    this.#timers = [setTimeout(() => this.#check(run), SETTLE_MS)];
    if (this.#previewer.isBusy && age < PATIENCE_MS) {
      this.#timers.push(setTimeout(() => this.#preview(run), PATIENCE_MS - age));
    } else this.#preview(run);
  }

  /** Drops the run that is going on. */
  stop(): void {
    this.#timers.forEach(clearTimeout);
    this.#previewer.stop();
    this.#checker.stop();
    this.#latest = this.#unpainted = undefined;
  }

  /** Paints the latest run again, as for another width. */
  repaint(): void {
    if (this.#latest) this.#paint(this.#latest);
  }

  #preview(run: Run): void {
    if (run.previewedAt !== undefined || run.hasEnded) return;
    run.previewedAt = performance.now();
    this.#previewed = run;
    this.#previewer.start({ spec: this.#spec, options: run.options, isPreview: true }, (step) => {
      // The real run will meet the same failure, if it is one.
      if (!("failure" in step)) run.preview = advance(run.preview, step);
      if ("partError" in step) this.#paint(run);
      if (!this.#previewer.isBusy && this.#latest) this.#preview(this.#latest);
    });
  }

  #check(run: Run): void {
    let isBatched = false, wasLevel = false;
    const watchPreview = (): void => {
      if (!this.#previewer.isBusy) return;
      const isLevel = run.preview !== undefined && blocksMade(run.real) >= blocksMade(run.preview);
      if (isLevel && wasLevel) return this.#previewer.stop();
      wasLevel = isLevel;
      this.#timers.push(setTimeout(watchPreview, LEVEL_MS));
    };
    this.#timers.push(setTimeout(watchPreview, LEVEL_MS));
    this.#checker.start({ spec: this.#spec, options: run.options, isPreview: false }, (step) => {
      if ("failure" in step) return this.#fail(step.failure, step.isInput);
      run.real = advance(run.real, step);
      if ("ended" in step) {
        run.hasEnded = true;
        this.#previewer.stop();
      }
      const isNews = !("block" in step) || step.block.kind === "claim";
      const isAhead = run.real.finished > (run.preview?.finished ?? 0);
      if (run.hasEnded || "partError" in step && isAhead) this.#paint(run);
      else if (isNews && !isBatched) {
        isBatched = true;
        this.#timers.push(setTimeout(() => {
          isBatched = false;
          if (!run.hasEnded) this.#paint(run);
        }, BATCH_MS));
      }
    });
  }

  /** One painting at a time. Whatever arrives meanwhile goes into the next. */
  #paint(run: Run): void {
    if (this.#unpainted !== this.#latest) this.#unpainted = run;
    if (this.#isPainting || !this.#unpainted) return;
    const subject = this.#unpainted, { hasEnded } = subject;
    this.#unpainted = undefined;
    // The verdicts of a variant that the reader has left are never shown.
    const real = subject === this.#latest ? subject.real : undefined;
    const progress = merge(subject.preview, real);
    if (!progress) return;
    const result = { ...progress.result, code: this.#code };
    this.#isPainting = true;
    this.#painter.onerror = ({ message }) => this.#fail(message, false);
    this.#painter.onmessage = ({ data }: MessageEvent<Painting>) => {
      this.#isPainting = false;
      const isLatest = subject === this.#latest;
      if ("failure" in data) {
        if (isLatest && hasEnded) this.#fail(data.failure, false);
      } else if (isLatest || this.#latest && !real) {
        this.#viewer.show(data.regions, progress, isLatest);
        if (isLatest && hasEnded) this.#viewer.finish(result);
      }
      if (this.#unpainted) this.#paint(this.#unpainted);
    };
    const sitting: Sitting = { ...progress, result, isPhone: this.#viewer.isPhone() };
    this.#painter.postMessage(sitting);
  }

  #fail(message: string, isInput: boolean): void {
    this.stop();
    this.#viewer.fail(message, isInput);
  }
}
