import {
  dataset,
  fc,
  leastSquares,
  linspace,
  matrix,
  parameter,
  plot,
  Random,
  range,
  ridge,
  spec,
  sum,
} from "@assay/assay";
import { sdOfSquare } from "./comparing.ts";

const dot = (a: number[], b: number[]): number => sum(a.map((entry, i) => entry * b[i]));

/** Random perpendicular columns of length 1, by Gram and Schmidt's method. */
function orthonormalColumns(rng: Random, count: number, rows: number): number[][] {
  const columns: number[][] = [];
  while (columns.length < count) {
    let fresh = [...rng.sample(rows, () => rng.normal())];
    for (const unit of columns) {
      const overlap = dot(fresh, unit);
      fresh = fresh.map((entry, i) => entry - overlap * unit[i]);
    }
    const length = Math.hypot(...fresh);
    columns.push(fresh.map((entry) => entry / length));
  }
  return columns;
}

export default spec(import.meta, {
  title: "Ridge regression as shrunken least squares",
  chapter: "Bias and variance",
  source: { course: "ULiège ELEN0062 (2020), project 2", question: "1.2" },
  params: {
    lambda: parameter.number(0.5, { atLeast: 0.1, atMost: 10, about: "the penalty" }),
    noise_sd: parameter.number(1, { atLeast: 0.5, atMost: 5, about: "the size of the noise" }),
  },
}, (page, { lambda, noise_sd }) => {
  const { question, prose, conclusion, claim, value, table, figure, experiment } = page;

  page.setting`
    A target is $y = f(x) + \varepsilon$, with independent normal noise of mean 0 and variance $\sigma^2$.
    The $N$ training inputs are the rows of a matrix $X$, and their targets form a vector $y$. The model
    predicts $x^\top w$, with no intercept. Ordinary least squares picks the weights $w_{\text{OLS}}$ that
    minimise $\lVert y - Xw \rVert^2$. Ridge regression adds $\lambda \lVert w \rVert^2$ to that, for a
    *penalty* $\lambda \ge 0$, and picks $w_R$.`;

  const throughOrigin = { intercept: false };

  page.part("a", "Orthonormal inputs", () => {
    question`
      Suppose that $X^\top X = I$: the columns of $X$ are perpendicular and have length 1. Show that
      $w_R = w_{\text{OLS}} / (1 + \lambda)$.`;
    value("Ridge weights", "the least-squares weights, divided by 1 + λ", { headline: true });

    prose`
      Multiply out what ridge regression minimises:
      $$y^\top y - 2 w^\top X^\top y + w^\top (X^\top X + \lambda I)\, w.$$
      This is a bowl-shaped quadratic in $w$, so it is least where its gradient is zero. That gives
      $$(X^\top X + \lambda I)\, w_R = X^\top y.$$
      With $X^\top X = I$, the left side is $(1 + \lambda)\, w_R$. Least squares is the case $\lambda = 0$,
      so the right side is $w_{\text{OLS}}$. Divide by $1 + \lambda$. $\blacksquare$`;

    claim.forAll("With orthonormal columns, ridge divides least squares by 1 + λ", {
      given: fc.record({
        features: fc.integer({ min: 1, max: 8 }),
        spareRows: fc.integer({ min: 0, max: 20 }),
        penalty: fc.integer({ min: -90, max: 30 }).map((tenths) => 10 ** (tenths / 10)),
        seed: fc.integer(),
      }),
      holds({ features, spareRows, penalty, seed }) {
        const rng = new Random(seed);
        const columns = orthonormalColumns(rng, features, features + spareRows);
        const rows = columns[0].map((_, i) => columns.map((column) => column[i]));
        const data = dataset(rows, rows.map(() => rng.normal(3)));
        const plain = leastSquares(throughOrigin).fit(data).slopes;
        const shrunk = ridge(penalty, throughOrigin).fit(data).slopes;
        return plain.every((w, j) => Math.abs(shrunk[j] - w / (1 + penalty)) < 1e-8);
      },
    });

    conclusion`
      Setting the gradient to zero gives $(1 + \lambda)\, w_R = X^\top y = w_{\text{OLS}}$. So with
      orthonormal columns, ridge divides every weight by the same $1 + \lambda$.`;
  });

  const inputs = range(1, 10).map((i) => i / 10), point = 0.5;
  const plainVariance = (noise_sd * point) ** 2 / dot(inputs, inputs);
  const variance = (penalty: number): number => plainVariance / (1 + penalty) ** 2;
  const predict = (targets: number[]): number =>
    leastSquares(throughOrigin).fit(dataset(inputs, targets)).predict(matrix([point]))[0];
  /** The weight of each target in the prediction, found by fitting to that target alone. */
  const weights = inputs.map((_, i) => predict(inputs.map((_, j) => Number(i === j))));

  /** What the formulas say of the prediction at `point` when the truth is f, and what fits do. */
  function study(name: string, f: (x: number) => number) {
    const target = f(point), average = point * dot(inputs, inputs.map(f)) / dot(inputs, inputs);
    const plainBias = average - target;
    const bias = (penalty: number): number => (plainBias - penalty * target) / (1 + penalty);
    const fittedBias = (penalty: number): number => predict(inputs.map(f)) / (1 + penalty) - target;
    return {
      target,
      bias,
      fittedBias,
      error: (penalty: number): number => bias(penalty) ** 2 + variance(penalty),
      fittedError: (penalty: number): number =>
        fittedBias(penalty) ** 2 + dot(weights, weights) * (noise_sd / (1 + penalty)) ** 2,
      best: Math.max(0, (average * plainBias + plainVariance) / (average * target)),
      predictions: experiment(
        name,
        (rng) => predict(inputs.map((x) => rng.normal(f(x), noise_sd))),
      ),
    };
  }
  const truths = {
    line: study("line", (x) => x),
    parabola: study("parabola", (x) => x * x),
    root: study("root", Math.sqrt),
  };
  const names = ["line", "parabola", "root"] as const;

  page.part("b.i", "Bias and variance after shrinking", () => {
    question`
      Now let $X$ be any fixed matrix with independent columns, and predict with
      $x^\top w_{\text{OLS}} / (1 + \lambda)$. Relate the bias and the variance of this prediction to the
      bias $b$ and the variance $v$ of $x^\top w_{\text{OLS}}$.`;
    value("Bias after shrinking", "(b − λf(x)) / (1 + λ)", { headline: true });
    value("Variance after shrinking", "v / (1 + λ)²", { headline: true });

    prose`
      Fix $x$. The prediction $\hat y = x^\top w_{\text{OLS}}$ is random, because the training targets are.
      Its bias is $b = \mathbb E \hat y - f(x)$, so its mean is $f(x) + b$. Dividing a random variable by
      $1 + \lambda$ divides its mean by that, and its variance by the square of that:
      $$\begin{aligned}
        b_\lambda &= \frac{f(x) + b}{1 + \lambda} - f(x) = \frac{b - \lambda f(x)}{1 + \lambda}, \\
        v_\lambda &= \frac{v}{(1 + \lambda)^2}.
      \end{aligned}$$

      For an example, take the ten inputs $x_i = 0.1, 0.2, \dots, 1$ and $\sigma = ${noise_sd}$, and predict
      at $x = ${point}$. With one input variable, $w_{\text{OLS}} = \sum x_i y_i / \sum x_i^2$, and so
      $v = \sigma^2 x^2 / \sum x_i^2$. We try three truths. For the *line* $f(x) = x$, least squares has no
      bias. For the *parabola* $x^2$ it predicts too much there, and for the *root* $\sqrt x$ too little.`;

    const rows = names.map((name) => ({
      "Truth": name,
      "Bias before": truths[name].bias(0),
      "Bias after": truths[name].bias(lambda),
      "Variance before": variance(0),
      "Variance after": variance(lambda),
    }));
    table("shrunken", {
      caption: `Bias and variance at x = ${point}, before and after shrinking with λ = ${lambda}.`,
      floor: 1e-12,
      rows,
    });

    claim.equals("The table's biases are the misses of fits to noiseless targets", {
      actual: rows.flatMap((row) => [row["Bias before"], row["Bias after"]]),
      theory: names.flatMap((name) => [0, lambda].map(truths[name].fittedBias)),
      absolute: 1e-12,
    });
    claim.equals("Its variances are σ² times the summed squares of the targets' weights in a fit", {
      actual: rows.flatMap((row) => [row["Variance before"], row["Variance after"]]),
      theory: names.flatMap(() =>
        [1, 1 + lambda].map((divisor) => sum(weights.map((w) => (noise_sd * w / divisor) ** 2)))
      ),
    });
    const shrunkSd = Math.sqrt(variance(lambda));
    claim.over({ truth: ["line", "parabola"] as const }).mean(
      "With noise, the bias is (b − λf(x)) / (1 + λ)",
      ({ truth }) => {
        const { bias, target, predictions } = truths[truth];
        return {
          measures: "the shrunken prediction less f(x)",
          theory: bias(lambda),
          resolution: Math.min(0.06 * shrunkSd, 0.2 * lambda / (1 + lambda)),
          rivals: { "the bias shrunk like the prediction": bias(0) / (1 + lambda) },
          sdAtMost: shrunkSd,
          draw: predictions.sampler((y) => y / (1 + lambda) - target),
        };
      },
    );
    claim.over({ truth: ["line", "parabola"] as const }).mean(
      "The variance is v / (1 + λ)²",
      ({ truth }) => {
        const { bias, target, predictions } = truths[truth];
        return {
          measures: "the squared distance of the shrunken prediction from its mean",
          theory: variance(lambda),
          resolution: 0.08 * variance(lambda),
          rivals: { "the factor not squared": plainVariance / (1 + lambda) },
          sdAtMost: sdOfSquare(0, variance(lambda)),
          draw: predictions.sampler((y) => (y / (1 + lambda) - target - bias(lambda)) ** 2),
        };
      },
    );

    conclusion`
      Shrinking divides the variance by $(1 + \lambda)^2$. It moves the bias from $b$ towards $-f(x)$,
      which is the bias of always predicting zero.`;
  });

  page.part("b.ii", "What the penalty does", () => {
    question`
      Use those formulas to explain how $\lambda$ affects the bias and the variance. Which $\lambda$ gives
      the least squared error at $x = ${point}$, if $f(x) = x$, the training inputs are
      $0.1, 0.2, \dots, 1$, and $\sigma = ${noise_sd}$?`;
    const { line, parabola, root } = truths;
    const best = value("Best λ for the line", line.best, { headline: true });

    prose`
      **The variance** always falls as $\lambda$ grows, and tends to 0.

      **The bias** depends on where it starts. If least squares has none, the squared bias is
      $f(x)^2 \lambda^2 / (1 + \lambda)^2$, which rises from 0 towards $f(x)^2$. Near $\lambda = 0$ it grows
      like $\lambda^2$, while the variance drops by about $2v\lambda$. So a little shrinking then always helps.

      If $b$ has the sign of $f(x)$, least squares overshoots. Shrinking then lowers the bias at first,
      and removes it altogether at $\lambda = b / f(x)$. If least squares has the right sign but falls
      short, shrinking makes that worse from the start.`;

    const captions = {
      line:
        "The line. With no bias to begin with, the penalty lowers the variance at the price of a bias.",
      parabola: "The parabola. Least squares overshoots, so a small penalty lowers both parts.",
      root: `The root. Least squares falls short, ${
        root.best > 0
          ? "but the noise is large enough for a penalty to help"
          : "and any penalty makes the sum worse"
      }.`,
    };
    for (const name of names) {
      const { bias, error, best } = truths[name];
      const x = linspace(0, Math.sqrt(Math.max(2, 3 * best))).map((t) => t * t);
      figure(`trade-off-${name}`, {
        caption: captions[name],
        alt:
          `Squared bias, variance and their sum against the penalty, for the ${name}. A dot marks the least sum.`,
        x: { label: "Penalty λ" },
        y: { label: `Squared error at x = ${point}`, min: 0 },
        layers: [
          plot.line({ label: "Squared bias", dashed: true, x, y: (penalty) => bias(penalty) ** 2 }),
          plot.line({ label: "Variance", dash: "dotted", x, y: variance }),
          plot.line({ label: "Their sum", color: "ink", x, y: error }),
          plot.points({ label: "Best λ", color: "ink", size: "large", x: [best], y: error }),
        ],
      });
    }

    prose`
      **The best penalty** minimises the squared bias plus the variance. Write $m = f(x) + b$ for the mean
      of least squares' prediction, and $s = 1/(1 + \lambda)$ for the shrinking factor. The sum is
      $$(sm - f(x))^2 + s^2 v.$$
      Its derivative in $s$ is zero at $s = m f(x) / (m^2 + v)$. When $m$ and $f(x)$ have the same sign,
      as they do here, turning that back into a penalty gives
      $$\lambda = \frac{mb + v}{m f(x)}.$$
      This is negative if least squares falls so far short that it would pay to stretch it. A penalty
      cannot do that, so the best one is then 0. (When the signs differ, the prediction points the wrong
      way, and the more it is shrunk the better.) With no bias, the formula is simply $v / f(x)^2$.`;

    const bests = [
      best,
      value("Best λ for the parabola", parabola.best),
      value("Best λ for the root", root.best),
    ];
    const unbiasing = value(
      "λ that removes the parabola's bias",
      parabola.bias(0) / parabola.target,
    );

    const penalties = linspace(0, 30, { count: 61 });
    claim.equals("The curves are the errors of real fits", {
      actual: names.flatMap((name) => penalties.map(truths[name].error)),
      theory: names.flatMap((name) => penalties.map(truths[name].fittedError)),
    });
    claim.forAll("No penalty beats the best one, whether 0.001 away from it or far off", {
      given: names.map((truth, i) => ({ truth, best: bests[i] })),
      holds({ truth, best }) {
        const { fittedError } = truths[truth];
        const others = [Math.max(0, best - 0.001), best + 0.001, ...penalties];
        return best >= 0 &&
          others.every((other) => fittedError(best) <= fittedError(other) + 1e-15);
      },
    });
    claim.equals("For the line it is v / f(x)²", {
      actual: best,
      theory: variance(0) / point ** 2,
    });
    claim.equals("For the parabola, shrinking by λ = b / f(x) leaves no bias", {
      actual: parabola.fittedBias(unbiasing),
      theory: 0,
      absolute: 1e-12,
    });
    const gain = line.error(0) - line.error(best), kept = 1 / (1 + best);
    claim.mean("For the line, the best penalty gains what the formulas say over none", {
      measures: "the squared miss of least squares, less that of the same fit shrunk",
      theory: gain,
      resolution: gain / 3,
      rivals: { "no gain": 0 },
      // With s = kept, a draw is (1 - s²) (y - f / (1 + s))² less a constant, and y is normal.
      sdAtMost: (1 - kept ** 2) * sdOfSquare(point * kept / (1 + kept), plainVariance),
      draw: line.predictions.sampler((y) => (y - point) ** 2 - (kept * y - point) ** 2),
    });

    conclusion`
      A larger penalty always lowers the variance, and in the end takes the squared bias to $f(x)^2$. If
      least squares has no bias, the best penalty is its variance over $f(x)^2$: the ratio of noise to
      signal. Here that is ${best}.`;
  });
});
