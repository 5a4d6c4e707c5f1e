import {
  dataset,
  fc,
  leastSquares,
  linspace,
  matrix,
  mean,
  parameter,
  plot,
  Random,
  range,
  ridge,
  spec,
  sum,
} from "@assay/assay";

export default spec(import.meta, {
  title: "Ridge regression as shrunken least squares",
  chapter: "Bias and variance",
  source: { course: "ULiège ELEN0062 (2020), project 2", question: "1.2" },
  params: {
    lambda: parameter.number(0.5, { atLeast: 0.1, atMost: 10, about: "the penalty" }),
    noise_sd: parameter.number(1, { atLeast: 0.5, atMost: 5, about: "the size of the noise" }),
  },
}, (page, { lambda, noise_sd }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, experiment } = page;

  page.setting`
    Targets are $y = f(x) + \varepsilon$, with normal noise of variance $\sigma^2$. The $N$ training
    inputs are the rows of $X$, and the model $x^\top w$ has no intercept. Least squares picks the
    $w_{\text{OLS}}$ that minimises $\lVert y - Xw \rVert^2$. Ridge regression adds
    $\lambda \lVert w \rVert^2$ to that, and picks $w_R$.`;

  const dot = (a: number[], b: number[]): number => sum(a.map((entry, i) => entry * b[i]));
  const throughOrigin = { intercept: false };

  page.part("a", "Orthonormal inputs", () => {
    question`Suppose that $X^\top X = I$. Show that $w_R = w_{\text{OLS}} / (1 + \lambda)$.`;

    prose`
      The ridge objective is convex, so it is least where its gradient
      $-2X^\top(y - Xw) + 2\lambda w$ vanishes:
      $$(X^\top X + \lambda I)\, w_R = X^\top y.$$
      With $X^\top X = I$ the left side is $(1 + \lambda)\, w_R$. Setting $\lambda = 0$ shows that the
      right side is $w_{\text{OLS}}$, and the result follows. $\blacksquare$`;

    /** Adds `count` random columns to orthonormal ones, by Gram and Schmidt's method. */
    function extend(columns: number[][], count: number, rng: Random, rows: number): number[][] {
      if (count === 0) return columns;
      const fresh = columns.reduce((rest, unit) => {
        const overlap = dot(rest, unit);
        return rest.map((entry, i) => entry - overlap * unit[i]);
      }, [...rng.sample(rows, () => rng.normal())]);
      const length = Math.hypot(...fresh);
      return extend([...columns, fresh.map((entry) => entry / length)], count - 1, rng, rows);
    }
    const problem = (columns: number[][], rng: Random) =>
      dataset(
        columns[0].map((_, i) => columns.map((column) => column[i])),
        columns[0].map(() => rng.normal(3)),
      );
    const agree = (a: ArrayLike<number>, b: ArrayLike<number>): boolean =>
      Array.from(a).every((entry, j) => Math.abs(entry - b[j]) < 1e-8);
    const given = fc.record({
      features: fc.integer({ min: 1, max: 8 }),
      spareRows: fc.integer({ min: 0, max: 20 }),
      penalty: fc.integer({ min: -90, max: 30 }).map((tenths) => 10 ** (tenths / 10)),
      seed: fc.integer(),
    });

    claim.forAll("With orthonormal columns, ridge divides least squares by 1 + λ", {
      given,
      holds({ features, spareRows, penalty, seed }) {
        const rng = new Random(seed);
        const data = problem(extend([], features, rng, features + spareRows), rng);
        const shrunk = leastSquares(throughOrigin).fit(data).slopes.map((w) => w / (1 + penalty));
        return agree(ridge(penalty, throughOrigin).fit(data).slopes, shrunk);
      },
    });

    erratum`
      The handout calls such an $X$ orthogonal, but its columns must also have length 1: with
      $X^\top X = cI$ the divisor is $1 + \lambda / c$. It also writes both $n$ and $N$ for the number
      of rows.`;

    prose`
      The same equation covers two awkward cases at once. Take a unit column $q$ with mean zero, its
      double $2q$, and an intercept that is not penalised. The intercept is then the mean of $y$, and
      the slopes are $(1, 2)\, q^\top y / (5 + \lambda)$. At $\lambda = 0$ many slopes fit equally
      well, and this limit is the shortest of them.`;

    claim.forAll("Collinear columns share one coefficient, and the intercept is not shrunk", {
      given,
      holds({ spareRows, penalty, seed }) {
        const rng = new Random(seed), rows = 3 + spareRows;
        const [, q] = extend([Array(rows).fill(1 / Math.sqrt(rows))], 1, rng, rows);
        const data = problem([q, q.map((entry) => 2 * entry)], rng);
        return [0, penalty].every((each) => {
          const { intercept, slopes } = ridge(each).fit(data);
          const slope = dot(q, [...data.y]) / (5 + each);
          return agree([intercept, ...slopes], [mean(data.y), slope, 2 * slope]);
        });
      },
    });

    conclusion`With orthonormal columns, ridge scales every coefficient by the same $1/(1 + \lambda)$.`;
  });

  const inputs = range(1, 10).map((i) => i / 10), point = 0.5;
  const variance = (noise_sd * point) ** 2 / dot(inputs, inputs);

  /** What theory says of least squares at `point` when the truth is f, and what it does. */
  function study(name: string, f: (x: number) => number) {
    const target = f(point), average = point * dot(inputs, inputs.map(f)) / dot(inputs, inputs);
    const bias = (penalty: number): number => (average - target - penalty * target) / (1 + penalty);
    return {
      target,
      bias,
      error: (penalty: number): number => bias(penalty) ** 2 + variance / (1 + penalty) ** 2,
      best: (average * (average - target) + variance) / (average * target),
      predictions: experiment(name, (rng) => {
        const data = dataset(inputs, inputs.map((x) => rng.normal(f(x), noise_sd)));
        return leastSquares(throughOrigin).fit(data).predict(matrix([point]))[0];
      }),
    };
  }
  const truths = { line: study("line", (x) => x), parabola: study("parabola", (x) => x * x) };
  const names = ["line", "parabola"] as const;

  page.part("b.i", "Bias and variance after shrinking", () => {
    question`
      For any $X$, predict with $x^\top w_{\text{OLS}} / (1 + \lambda)$. Relate its bias and variance
      to those of least squares.`;

    prose`
      Fix $x$, and let $\hat y = x^\top w_{\text{OLS}}$ have bias $b = \mathbb E \hat y - f(x)$ and
      variance $v$ over training sets. A constant factor comes out of a mean as it is, and out of a
      variance squared:
      $$b_\lambda = \frac{f(x) + b}{1 + \lambda} - f(x) = \frac{b - \lambda f(x)}{1 + \lambda},
        \qquad v_\lambda = \frac{v}{(1 + \lambda)^2}.$$
      To test this, take the ten inputs $0.1, 0.2, \dots, 1$, noise with $\sigma = ${noise_sd}$, and
      predict at $x = ${point}$. Then $v = \sigma^2 x^2 / \sum x_i^2$. When the truth is the line
      $f(x) = x$, least squares is unbiased. When it is the parabola $f(x) = x^2$, it predicts too much.`;

    const shrunkVariance = variance / (1 + lambda) ** 2;
    table("shrunken", {
      caption: `Bias and variance at x = ${point}, before and after shrinking with λ = ${lambda}.`,
      rows: names.map((name) => ({
        "Truth": name,
        "Bias before": truths[name].bias(0),
        "Bias after": truths[name].bias(lambda),
        "Variance before": variance,
        "Variance after": shrunkVariance,
      })),
    });

    const errors = (name: keyof typeof truths) =>
      truths[name].predictions.sampler((y) => y / (1 + lambda) - truths[name].target);
    claim.over({ truth: names }).mean("The bias is (b − λf(x)) / (1 + λ)", ({ truth }) => ({
      theory: truths[truth].bias(lambda),
      resolution: Math.min(0.06 * Math.sqrt(shrunkVariance), 0.2 * lambda / (1 + lambda)),
      rivals: { "the bias shrunk like the prediction": truths[truth].bias(0) / (1 + lambda) },
      draw: errors(truth),
    }));
    claim.over({ truth: names }).variance("The variance is v / (1 + λ)²", ({ truth }) => ({
      theory: shrunkVariance,
      resolution: 0.08 * shrunkVariance,
      rivals: { "the factor not squared": variance / (1 + lambda) },
      draw: errors(truth),
    }));

    conclusion`
      Shrinking divides the variance by $(1 + \lambda)^2$, and moves the bias from $b$ towards
      $-f(x)$, the bias of always predicting zero.`;
  });

  page.part("b.ii", "What the penalty does", () => {
    question`Use those formulas to explain how $\lambda$ affects the bias and the variance.`;

    prose`
      The variance always falls as $\lambda$ grows. If least squares is unbiased, the squared bias
      $f(x)^2 \lambda^2 / (1 + \lambda)^2$ rises from 0 to $f(x)^2$. It starts with slope zero, while the
      variance starts with slope $-2v$, so a little shrinking always helps.

      More penalty does not always mean more bias. If $b$ has the sign of $f(x)$, least squares
      overshoots, and shrinking removes the bias altogether at $\lambda = b / f(x)$.

      For the best penalty, write $m = f(x) + b$ and $s = 1/(1 + \lambda)$. The error
      $(sm - f(x))^2 + s^2 v$ is a parabola in $s$, least at $s = m f(x) / (m^2 + v)$. So
      $$\lambda^* = \frac{mb + v}{m f(x)}, \qquad\text{which is } \frac{v}{f(x)^2} \text{ when } b = 0.$$`;

    const { line, parabola } = truths;
    const best = value("Best λ for the line", line.best, { headline: true });
    value("Best λ for the parabola", parabola.best);
    const unbiasing = value(
      "λ that removes the parabola's bias",
      parabola.bias(0) / parabola.target,
    );

    claim.over({ truth: names, factor: [0, 3] }).mean(
      "No penalty, and three times the best one, are both worse by what the formulas say",
      ({ truth, factor }) => {
        const { best, error, target, predictions } = truths[truth];
        const loss = (y: number, penalty: number): number => (y / (1 + penalty) - target) ** 2;
        const cost = error(factor * best) - error(best);
        return {
          theory: cost,
          resolution: cost / 3,
          rivals: { "no cost": 0 },
          draw: predictions.sampler((y) => loss(y, factor * best) - loss(y, best)),
        };
      },
    );
    claim.mean("For the parabola, shrinking by λ = b / f(x) leaves no bias", {
      theory: 0,
      resolution: parabola.bias(0) / 4,
      rivals: { "the bias of least squares": parabola.bias(0) },
      draw: parabola.predictions.sampler((y) => y / (1 + unbiasing) - parabola.target),
    });

    for (const name of names) {
      const { bias, error, best } = truths[name], x = linspace(0, Math.max(2, 2 * best));
      figure(`trade-off-${name}`, {
        caption: name === "line"
          ? "When least squares is unbiased, the penalty buys less variance with more bias."
          : "When least squares overshoots, a small penalty lowers both bias and variance.",
        alt:
          `Squared bias, variance and their sum against the penalty, when the truth is a ${name}. The sum dips to one minimum.`,
        x: { label: "Penalty λ" },
        y: { label: `Squared error at x = ${point}`, min: 0 },
        layers: [
          plot.line({ label: "Squared bias", x, y: (penalty) => bias(penalty) ** 2 }),
          plot.line({ label: "Variance", x, y: (penalty) => variance / (1 + penalty) ** 2 }),
          plot.line({ label: "Their sum", x, y: error }),
          plot.rule({ label: "Best λ", x: best }),
        ],
      });
    }

    conclusion`
      The penalty always lowers the variance, and in the end raises the squared bias to $f(x)^2$. The
      best trade for an unbiased fit is the noise-to-signal ratio $v / f(x)^2$, here ${best}.`;
  });
});
