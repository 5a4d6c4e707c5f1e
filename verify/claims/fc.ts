import fastCheck from "fast-check";

/**
 * The library's own interface, which has its own manual at fast-check.dev.
 *
 * @internal
 */
type FastCheck = typeof fastCheck;

/** fast-check, whose arbitraries `claim.forAll` searches. */
export const fc: FastCheck = fastCheck;
