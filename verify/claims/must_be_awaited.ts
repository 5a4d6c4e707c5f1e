/** Enough turns of the microtask queue for `await` or `return` to reach a promise. */
const TURNS = 16;

/** The claims that are being decided, or that nothing has waited for yet. */
const open = new Set<{ readonly statement: string; isAwaited: boolean }>();

/** A promise that tells when something stands ready to hear of its failure, as `await` does. */
class Followed<Value> extends Promise<Value> {
  static override readonly [Symbol.species] = Promise;
  onAwait = (): void => {};

  override then<Done = Value, Failed = never>(
    onDone?: ((value: Value) => Done | PromiseLike<Done>) | null,
    onFailure?: ((reason: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Done | Failed> {
    const next = super.then(onDone, onFailure);
    if (!onFailure) return followed(next, this.onAwait);
    this.onAwait();
    return next;
  }
}

function followed<Value>(promise: Promise<Value>, onAwait: () => void): Promise<Value> {
  const result = Object.assign(new Followed<Value>((resolve) => resolve(promise)), { onAwait });
  // A failure may come before its turn to be awaited. If that turn never comes, `complain` throws.
  Promise.prototype.then.call(result, undefined, () => {});
  return result;
}

/**
 * Raises an unhandled rejection, which fails every test runner, unless the claim is awaited. It
 * cannot wait for the verdict: a runner may well end before a slow claim does.
 */
export function mustBeAwaited(statement: string, decision: Promise<void>): Promise<void> {
  const claim = { statement, isAwaited: false };
  let isDecided = false;
  function settle(): void {
    if (isDecided && claim.isAwaited) open.delete(claim);
    complain();
  }
  open.add(claim);
  decision.catch(() => {}).then(() => {
    isDecided = true;
    settle();
  });
  complain();
  return followed(decision, () => {
    claim.isAwaited = true;
    settle();
  });
}

async function complain(): Promise<void> {
  for (let turn = 0; turn < TURNS; turn++) await undefined;
  // While one claim is awaited, others may be waiting in line behind it.
  const forgotten = [...open];
  if (forgotten.length === 0 || forgotten.some(({ isAwaited }) => isAwaited)) return;
  open.clear();
  const statements = forgotten.map(({ statement }) => `"${statement}"`).join(", ");
  throw new Error(
    `The claim ${statements} was never awaited, so its test could pass without it. ` +
      'Write "await claim.async…", or hand several claims to Promise.all.',
  );
}
