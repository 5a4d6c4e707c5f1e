import type { Verdict } from "../result/result.ts";
import { renderClaim, verdictBadge } from "./claim.ts";
import { type Markup, markup } from "./markup.ts";
import type { PageContent } from "./shell.ts";

/** How to read a claim, with made-up examples. */
export function claimsPage(): PageContent {
  const title = "How to read a claim";
  const body = markup`<h1>${title}</h1>
    <p>A claim is a statement that the run could have proved wrong. Most compare a value from
    theory with an estimate from random draws. Here is a made-up one.</p>
    ${coin("confirmed", { estimate: 0.5012, halfWidth: 0.0078, draws: 100_000 })}
    <p>In the graphic, the upright line is the <b>theory</b>. The dot is the <b>estimate</b>, and
    the bar through it is the confidence <b>interval</b>. The shaded band reaches one
    <b>resolution</b> to each side of the theory: that is the smallest discrepancy that the test
    promises to notice. For a bound, the band is open on the allowed side.</p>
    <h2>Two promises</h2>
    <p>Each statistical claim has an error rate, which is one in a million unless the run chose
    another. It limits both ways of being wrong:</p>
    <ul><li>a true claim is refuted with at most that probability;</li>
    <li>a claim that is off by its resolution or more is confirmed with at most that probability.</li></ul>
    <p>So “confirmed” means right to within the resolution, and no more. Where a wrong answer is
    tempting, the claim names it and <b>rules it out</b>. A limit or an approximation also states a
    <b>tolerance</b>, the discrepancy that still counts as true, and the band widens by that much.
    A claim over many cases shares one error rate among them, and folds into one line.</p>
    <h2>Four verdicts</h2>
    <dl class="terms">
    <dt>${verdictBadge("confirmed")}</dt><dd>The interval lies inside the band.</dd>
    <dt>${
    verdictBadge("refuted")
  }</dt><dd>The interval leaves the band and misses the theory. The spec fails.</dd>
    <dt>${
    verdictBadge("inconclusive")
  }</dt><dd>The draws ran out first, or were too skewed to trust. The spec fails.</dd>
    <dt>${
    verdictBadge("skipped")
  }</dt><dd>The parameters or the data break an assumption, which the claim names.</dd></dl>
    <div class="closing">${coin("refuted", { estimate: 0.5304, halfWidth: 0.0174, draws: 20_000 })}
    ${coin("inconclusive", { estimate: 0.508, halfWidth: 0.0347, draws: 5000 })}
    <h2>Four guarantees</h2>
    <dl class="terms">
    <dt>finite-sample</dt><dd>Both promises are theorems, whatever the number of draws.</dd>
    <dt>asymptotic</dt><dd>They rest on the central limit theorem, with a guard against skewed
    draws. A rare, huge value that the sample never met can escape it.</dd>
    <dt>deterministic</dt><dd>Two computations are compared, and chance plays no part.</dd>
    <dt>search</dt><dd>Many generated cases gave no counterexample. That supports a proof, and does
    not replace one.</dd></dl>
    <p>A number after ± is one standard error, and the figure before it stops at the digits
    that this leaves it. Assay’s manual describes the
    method behind each kind of claim, in <code>docs/claims.md</code>.</p></div>`;
  return { title, body };
}

function coin(
  verdict: Verdict,
  { estimate, halfWidth, draws }: { estimate: number; halfWidth: number; draws: number },
): Markup {
  const interval = [estimate - halfWidth, estimate + halfWidth] as const;
  return renderClaim({
    kind: "claim",
    statement: "Example: the coin lands heads half of the time",
    verdict,
    alpha: 1e-6,
    checks: [{
      verdict,
      guarantee: "finite-sample",
      theory: 0.5,
      resolution: 0.01,
      estimate,
      interval,
      draws,
    }],
  });
}
