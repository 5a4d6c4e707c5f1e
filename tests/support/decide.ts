import { Random } from "../../lib/random/random.ts";
import { createClaims } from "../../verify/claims/create_claims.ts";

/** The record of whatever `state` claims, failed or not. */
export function recordOf(state, { rng = new Random(1), alpha = 1e-6, shift = 0 } = {}) {
  let record;
  state(createClaims({ open: () => ({ rng, alpha, shift }), record: (claim) => record = claim }));
  return record;
}

/** The first check of one claim, under the verdict on the whole. */
export function decide(kind, options, context) {
  const { verdict, checks } = recordOf((claim) => claim[kind]("A claim", options), context);
  return { ...checks[0], verdict };
}

/** A chain of standard normal draws with lag-one correlation `rho`, which starts settled. */
export function normalChain(rho) {
  const step = Math.sqrt(1 - rho * rho);
  let x;
  return (rng) => x = x === undefined ? rng.normal() : rho * x + step * rng.normal();
}
