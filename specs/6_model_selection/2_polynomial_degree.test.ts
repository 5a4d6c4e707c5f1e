import {
  chebyshevFeatures,
  type Dataset,
  dataset,
  featureRanges,
  hingeMinimiser,
  lazy,
  leastBy,
  matrix,
  maximumMargin,
  mean,
  parameter,
  plot,
  polynomialDimension,
  type Random,
  range,
  readPopulation,
  row,
  selectRows,
  spec,
  sum,
  vcDeviation,
  zeroOneLoss,
} from "@assay/assay";
import {
  countLabellings,
  drawPoint,
  expansionFor,
  fitDegrees,
  isCertificate,
  type PolynomialFit,
  triangle,
  wave,
  wavyPopulation,
} from "./polynomial_classifiers.ts";

const SIZES = [100, 350], MOST_COEFFICIENTS = 120;

export default spec(import.meta, {
  title: "Choosing the degree of a polynomial classifier",
  source: { course: "Statistical Learning Theory, problem set 2", question: "2" },
  params: {
    max_degree: parameter.integer(10, {
      atLeast: 1,
      atMost: 14,
      about: "the highest degree tried",
    }),
    delta: parameter.number(0.05, {
      atLeast: 1e-6,
      atMost: 0.5,
      about: "the chance that the VC bound may fail",
    }),
    blur: parameter.number(0.3, {
      atLeast: 0.05,
      atMost: 0.4,
      about: "the stand-in's label noise",
    }),
  },
  readData: readPopulation,
}, (page, { max_degree: maxDegree, delta, blur }, file) => {
  const { question, prose, conclusion, claim, value, table, figure, random } = page;

  const population = file ?? wavyPopulation(random("population"), blur);
  const { rows, columns: features } = population.x;
  const dimensionAt = (degree: number): number => polynomialDimension(degree, features);
  const asked = range(1, maxDegree).findLast((p) => dimensionAt(p) <= MOST_COEFFICIENTS) ?? 1;
  const origin = population.samples.size > 0
    ? "come with the file"
    : "are drawn from those points with replacement";

  if (file) {
    page.setting`
      The distribution is your file: ${rows} equally likely points $x$, each with ${features} features and
      a label $y = \pm 1$.`;
  } else {
    page.setting`
      The distribution is a generated stand-in for the course's: ${rows} equally likely points $x$ of the
      square $[-1, 1]^2$. Each was labelled $y = +1$ if $x_2 + u > 0.6 \sin 4x_1$, and $y = -1$ if not,
      where the noise $u$ is uniform within $\pm ${blur}$.`;
  }
  page.setting`
    Two training sets, of $m = 100$ and $m = 350$ points, ${origin}.

    A polynomial $f$ classifies $x$ by the sign of $f(x)$, and $\mathcal H_p$ is the set of such rules of
    degree at most $p$. The rule *errs* if $y f(x) \le 0$, and its *hinge loss* is $\max(0, 1 - y f(x))$.
    A *training* loss is the mean over a training set, and a *true* loss the mean over the whole
    distribution. We learn by minimising the training hinge loss, for each $p$ up to ${asked}.`;
  if (asked < maxDegree) page.setting`A higher degree would have over 120 coefficients.`;

  const learner = hingeMinimiser(), expand = expansionFor(population);
  const drawRows = (rng: Random, size: number) => rng.sample(size, () => rng.integer(rows));
  const drawn = SIZES.map((size) => drawRows(random(`${size} points`), size));
  const samples = SIZES.map((size, k) =>
    population.samples.get(size) ?? selectRows(population, drawn[k])
  );
  const fits = lazy(() => {
    // Up to degree 10 the stand-in is well within the solver's reach, so a failure there is a fault.
    const atLeast = file ? 1 : 10;
    const [small, large, ideal] = fitDegrees(population, { samples, atLeast, atMost: asked });
    return { small, large, ideal, top: small.length, degrees: range(1, small.length) };
  });
  const bestOf = (runs: PolynomialFit[]) => leastBy(runs, ({ risk }) => risk.error);
  const at = (list: number[]): string =>
    list.length === 0 ? "no degree" : `degree${list.length > 1 ? "s" : ""} ${list.join(", ")}`;
  const solved = { digits: 4, floor: 1e-6 };

  const shattered = dataset(triangle(3), [1, -1, -1, 1, -1, 1, -1, -1, 1, -1]);
  const cubicTerms = { x: chebyshevFeatures(shattered.x, 3), y: shattered.y };

  page.part("1", "The VC dimension", () => {
    question`
      A set of points is *shattered* if, however they are labelled, some rule gets them all right. What
      is the size of the largest set in the plane that $\mathcal H_p$ shatters, its *VC dimension*?`;
    value("VC dimension", "(p + 1)(p + 2)/2", { headline: true });
    const dimension = (p: number): number => (p + 1) * (p + 2) / 2;

    prose`
      A polynomial has one coefficient for each term $x_1^i x_2^j$ with $i + j \le p$. That makes
      $1 + 2 + \dots + (p + 1)$ of them, which is $h = (p + 1)(p + 2)/2$. We show that $h$ is the answer.

      **No $h + 1$ points are shattered.** At each point, list the values of the $h$ terms. These are
      $h + 1$ vectors of length $h$, so some combination of them is zero, with factors $c_k$ that are not
      all zero. Writing $f_k$ for the value of $f$ at point $k$, every polynomial then has
      $$\sum_k c_k f_k = 0.$$
      Now label point $k$ by the sign of $c_k$, or as you like if $c_k = 0$. A polynomial that got every
      label right would make that sum positive. So none does.

      **Some $h$ points are.** Take the triangle of grid points $(i, j)$ with $i + j \le p$, and suppose
      that a polynomial is zero on all of them.

      1. Along the bottom row it has $p + 1$ roots and degree at most $p$, so it is zero on that whole line.
      2. So it is the line's equation times a polynomial of degree at most $p - 1$, which must be zero on
         the smaller triangle above.
      3. Repeat, row by row. At the top a constant is left, and it is zero. So the polynomial was zero.

      To give the $h$ points chosen values is to solve $h$ linear equations for the $h$ coefficients.
      With all values zero there is only one solution, so there is a solution for any values, and
      thus for any signs. ∎`;

    const cubic = learner.fit(cubicTerms), window = [-1.3, 1.3] as const;
    figure("shattered", {
      caption: "Cubics shatter this triangle of ten points. Here is one of the 1,024 labellings.",
      alt: "A triangle of ten points in two classes, with a curve that winds between them.",
      x: { label: "x₁", min: window[0], max: window[1] },
      y: { label: "x₂", min: window[0], max: window[1] },
      equalAspect: true,
      layers: [
        plot.boundary({
          score: (x) => cubic.predict(chebyshevFeatures(x, 3)),
          x: window,
          y: window,
          shade: { positive: 0 },
        }),
        ...plot.classes({ ...shattered, size: "large" }),
      ],
    });

    claim.over({ p: [1, 2, 3] }).equals(
      "Polynomials give the triangle all 2ʰ labellings",
      ({ p }) => ({ actual: countLabellings(triangle(p), p), theory: 2 ** dimension(p) }),
    );
    claim.over({ p: [1, 2] }).equals(
      "On h + 1 random points they miss just two: the signs of c, and their opposites",
      ({ p }) => {
        const rows = dimension(p) + 1;
        const data = random(`points ${p}`).sample(2 * rows, (rng) => rng.uniform(-1, 1));
        return { actual: countLabellings({ rows, columns: 2, data }, p), theory: 2 ** rows - 2 };
      },
    );

    conclusion`
      The VC dimension is the number of coefficients, $(p + 1)(p + 2)/2$: that is 3, 6, 10 and so on. With
      $d$ features in place of two, it is $\binom{p + d}{d}$.`;
  });

  page.part("2", "Errors by degree", () => {
    question`
      For each training set, plot against $p$ the training and the true hinge loss, the training and the
      true error, and the bound of Vapnik and Chervonenkis. It says that with probability at least
      $1 - \delta$, no rule's true error exceeds its training error by more than
      $$s = \sqrt{\frac{8}{m}\left(h \ln\frac{2em}{h} + \ln\frac4\delta\right)},$$
      where $h < 2m$ is the VC dimension. So the bound to plot is the training error plus $s$. Take
      $\delta = ${delta}$. Which degree has the least true error?

      A training set is *separable* at degree $p$ if some rule in $\mathcal H_p$ gets all of it right.
      Many polynomials then have zero hinge loss,
      so choose one as follows. Scale each feature so that the distribution spans $[-1, 1]$. Write
      $f$ as a weighted sum of products such as $T_i(x_1)\,T_j(x_2)$, where $T_i(\cos a) = \cos ia$ is the
      Chebyshev polynomial. Take the least sum of squared weights, not counting the constant's.`;

    const listed = ({ x, y }: Dataset) =>
      Array.from(y, (label, i) => ({ x1: row(x, i)[0], x2: row(x, i)[1], y: label }));
    if (!file) {
      page.sheetData("distribution", { caption: "The distribution.", rows: listed(population) });
    }
    for (const [k, size] of SIZES.entries()) {
      if (population.samples.has(size)) continue;
      page.sheetData(`training-${size}`, {
        caption: file
          ? `The training set of ${size} points, as places among the rows that were read, from 1.`
          : `The training set of ${size} points.`,
        rows: file ? Array.from(drawn[k], (i) => ({ row: i + 1 })) : listed(samples[k]),
      });
    }

    const { small, large, ideal, top, degrees } = fits();
    const winners = [small, large].map(bestOf);
    const [p100, p350] = winners.map(({ degree }, k) =>
      value(`Degree of least true error, ${SIZES[k]} points`, degree, { headline: true })
    );
    const [e100, e350] = winners.map(({ risk }) => risk.error);

    if (top < asked) {
      prose`
        Beyond degree ${top}, rounding error keeps the solver from proving its fit optimal, so we stop
        there. Barely separable classes can do this. So can long-tailed features, where logarithms help.`;
    }
    prose`
      Every polynomial of one degree is also allowed at the next, so the training hinge loss can never
      rise with $p$. The true losses have no such guarantee. From the first separable degree on, they
      also depend on our way of choosing among the fits of zero hinge loss. The figures have a square-root scale,
      which has room both for zero and for large values.`;

    const tables = [small, large].map((runs, k) =>
      runs.map(({ degree, model, training, risk }) => ({
        Degree: degree,
        "Training hinge": training.hinge,
        "Training error": training.error,
        "True hinge": risk.hinge,
        "True error": risk.error,
        "VC bound": training.error +
          vcDeviation({ size: SIZES[k], dimension: dimensionAt(degree), failureRate: delta }),
        Separable: model.separable ? "yes" : "no",
      }))
    );
    for (const [k, rows] of tables.entries()) {
      const size = SIZES[k], x = { label: "Degree p", ticks: degrees };
      const curve = (label: Exclude<keyof typeof rows[0], "Separable">) => (
        { label, x: degrees, y: rows.map((line) => line[label]), markers: true }
      );
      const separable = rows.filter((line) => line.Separable === "yes").slice(0, 1)
        .map((line) => plot.rule({ label: "Separable from here", x: line.Degree }));
      const close = rows.filter((line) => line["True error"] < winners[k].risk.error + 0.005)
        .map((line) => line.Degree).filter((degree) => degree !== winners[k].degree);
      const rivals = close.length > 0 ? `, though within 0.005 of that at ${at(close)}` : "";
      figure(`hinge-${size}`, {
        caption: `Hinge losses of the fits to ${size} points. The training loss never rises.`,
        alt: "The training and the true hinge loss against the degree.",
        x,
        y: { label: "Mean hinge loss", scale: "sqrt", min: 0 },
        layers: [
          plot.line(curve("True hinge")),
          plot.line({ ...curve("Training hinge"), dash: "dashed" }),
          ...separable,
        ],
      });
      figure(`curves-${size}`, {
        caption: `Error rates of the fits to ${size} points. The true error is least at degree ` +
          `${winners[k].degree}${rivals}. The dotted curve is the bound on it.`,
        alt: "The training error, the true error and the bound against the degree.",
        x,
        y: { label: "Error rate", scale: "sqrt", min: 0 },
        layers: [
          plot.line(curve("True error")),
          plot.line({ ...curve("Training error"), dash: "dashed" }),
          plot.line({ ...curve("VC bound"), dash: "dotted" }),
          ...separable,
        ],
      });
      table(`losses-${size}`, { caption: `The fits to ${size} points.`, rows, ...solved });
    }

    claim.equals("The basis is as stated: at (cos a, cos b) it is cos(ia) cos(jb)", {
      actual: chebyshevFeatures(matrix([[Math.cos(1), Math.cos(2)]]), top).data,
      theory: degrees.flatMap((p) => range(0, p).map((j) => Math.cos(p - j) * Math.cos(2 * j))),
      absolute: 1e-12,
    });
    prose`
      Are the fits really the best? With each one, the solver gives a number $a$ from 0 to 1 for every point,
      such that the sum of $a\,y f(x)$ is zero for every polynomial $f$ of that degree. A hinge loss is at
      least $a(1 - y f(x))$, so no polynomial has a mean loss below the mean of the $a$. This is the argument
      of question 6.1, part 4.`;
    const everyFit = [...small, ...large, ...ideal];
    claim.forAll("The numbers a lie from 0 to 1, and cancel on every term of the polynomial", {
      given: everyFit.keys(),
      holds: (k) => isCertificate(everyFit[k].model.multipliers, everyFit[k].seen),
    });
    claim.equals("Every fit is optimal: its training hinge loss is the mean of its a", {
      actual: everyFit.map(({ training }) => training.hinge),
      theory: everyFit.map(({ model }) => mean(model.multipliers)),
      absolute: 1e-6,
    });
    const separated = [{ seen: cubicTerms, model: learner.fit(cubicTerms) }, ...small]
      .filter(({ model }) => model.separable);
    claim.equals(
      "On the triangle and the separable sets of 100, no fit of zero hinge loss has shorter weights",
      {
        actual: separated.map(({ model }) => Math.hypot(...model.weights) ** 2),
        theory: separated.map(({ seen }) => sum(maximumMargin().fit(seen).multipliers)),
        relative: 1e-4,
      },
    );

    const lines = tables.flat();
    const recount = ({ model }: PolynomialFit, { x, y }: Dataset): number[] => {
      const margins = model.predict(x).map((score, i) => score * y[i]);
      const errors = margins.filter((margin) => margin <= 0).length;
      return [mean(margins.map((margin) => Math.max(0, 1 - margin))), errors / y.length];
    };
    claim.equals("The tables' losses agree with a count made point by point", {
      actual: lines.flatMap((line) =>
        (["Training hinge", "Training error", "True hinge", "True error"] as const)
          .map((heading) => line[heading])
      ),
      theory: [...small, ...large].flatMap((fit) =>
        [fit.seen, fit.all].flatMap((data) => recount(fit, data))
      ),
      absolute: 1e-6,
    });
    claim.equals("The best degrees are the first with the least true error", {
      actual: [p100, e100, p350, e350],
      theory: tables.flatMap((rows) => {
        const errors = rows.map((line) => line["True error"]), least = Math.min(...errors);
        return [errors.indexOf(least) + 1, least];
      }),
    });
    claim.inequality("A higher degree never raises the training hinge loss", {
      ascending: [
        tables.flatMap((rows) => rows.map((line) => line["Training hinge"])),
        // The zero polynomial, with a loss of 1, stands before degree 1.
        tables.flatMap((rows) => [1, ...rows.slice(0, -1).map((line) => line["Training hinge"])]),
      ],
      absolute: 1e-6,
    });
    claim.equals("Each bound adds the s that solves 4 (2em/h)ʰ exp(−m s²/8) = δ", {
      skip: dimensionAt(1) >= 200 && "with so many features h is not below 2m",
      actual: tables.flatMap((rows, k) =>
        rows.map((line) => {
          const m = SIZES[k], h = dimensionAt(line.Degree);
          const s = line["VC bound"] - line["Training error"];
          return 4 * (2 * Math.E * m / h * Math.exp(-m * s * Math.abs(s) / 8 / h)) ** h;
        })
      ),
      theory: lines.map(() => delta),
    });

    const where = tables.flatMap((rows, k) =>
      rows.filter((line) => line["VC bound"] < 1)
        .map((line) => `degree ${line.Degree} with ${SIZES[k]} points`)
    ).join(" and ");
    const verdict = where ? `is below 1 only at ${where}` : "is never below 1";
    conclusion`
      The true error is least at degree ${p100} for 100 points, where it is ${e100}, and at degree ${p350}
      for 350 points, where it is ${e350}. The training hinge loss never rises with the degree, so it
      cannot warn of a degree that is too high. The bound ${verdict}, and a bound of 1 or more on an
      error rate says nothing.`;
  });

  page.part("3", "Fitting and overfitting", () => {
    question`
      Draw the distribution, the training set and the boundary $f = 0$ for a few fits: from 100 points at
      degree 1, at the best degree and at the highest, and from 350 points at the highest. Which fit
      well, and which overfit?`;

    prose`
      A degree is too low, and *underfits*, if its boundary cannot bend enough to follow the classes. It is
      too high, and *overfits*, if the boundary bends to please single training points at the cost of
      the rest. The sign of that is a true error that has risen again, and lies far above the training error.`;

    const { small, large, ideal, top } = fits(), chosen = bestOf(small);
    const ranges = featureRanges(population.x);
    const isPlane = features === 2 && ranges.every(([low, high]) => low < high);
    if (!isPlane) {
      prose`Boundaries can only be drawn for two features that both vary, so they are left out.`;
    }
    const backdrop = selectRows(population, range(0, rows - 1, { step: Math.ceil(rows / 1300) }));
    const pictured = new Set([small[0], chosen, small[top - 1], large[top - 1]]);
    const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;
    for (const { degree, seen, model, training, risk } of isPlane ? pictured : []) {
      const [x, y] = ranges, [across, up] = population.featureNames, size = seen.y.length;
      const [negative, positive] = population.classNames;
      figure(`boundary-${size}-degree-${degree}`, {
        caption:
          `Degree ${degree} from ${size} points: training error ${percent(training.error)}, ` +
          `true error ${
            percent(risk.error)
          }. The large marks are the training set, and the small ` +
          `ones ${backdrop.y.length} points of the distribution. The shaded side answers ${positive}.`,
        alt: "The decision boundary over the two classes, with the training points drawn larger.",
        x: { label: across, min: x[0], max: x[1] },
        y: { label: up, min: y[0], max: y[1] },
        layers: [
          ...plot.classes({ ...backdrop, size: "small" })
            .map(({ label: _, ...layer }) => ({ ...layer, color: "muted" as const })),
          ...plot.classes({
            ...samples[SIZES.indexOf(size)],
            labels: [`Class ${positive}`, `Class ${negative}`],
            size: size === 100 ? "large" : "normal",
          }),
          plot.boundary({
            label: "Boundary",
            score: (points) => model.predict(expand(points, degree)),
            x,
            y,
            shade: { positive: 0 },
          }),
        ],
      });
    }

    prose`
      Why can the training loss not be trusted? Let $f^*$ be the polynomial of the same degree with the
      least *true* hinge loss. It does not depend on the training set, so its training loss averages its
      true loss. Our fit has the least training loss of all, so it does at least as well there as $f^*$.
      On average, then, the fit looks at least as good as the best polynomial really is.`;

    const degree = Math.min(2, top);
    claim.atMost("The training hinge loss averages at most the least true one, to within 0.02", {
      measures: `the training hinge loss at degree ${degree}, on a fresh set of 100 points`,
      bound: ideal[degree - 1].risk.hinge,
      resolution: 0.02,
      range: [0, 1 + 1e-6],
      draw(rng) {
        const { x, y } = selectRows(population, drawRows(rng, 100));
        return learner.fit({ x: expand(x, degree), y }).loss;
      },
    });

    const [lowest, highest, larger] = [small[0], small[top - 1], large[top - 1]];
    const errors = ({ training, risk }: PolynomialFit): string =>
      `true error ${percent(risk.error)}, training error ${percent(training.error)}`;
    const isClearlyWorse = ({ risk }: PolynomialFit) => risk.error > chosen.risk.error + 0.02;
    const overfits = isClearlyWorse(highest) && highest.training.error < chosen.risk.error;
    const findings = [
      `With 100 points, degree ${chosen.degree} fits best (${errors(chosen)}).`,
      lowest !== chosen &&
      `Degree 1 ${isClearlyWorse(lowest) ? "underfits" : "is about as good"} (${errors(lowest)}).`,
      highest !== chosen &&
      `Degree ${top} ${overfits ? "overfits" : "does no better"} (${errors(highest)}).`,
      `With 350 points, degree ${top} does ` +
      `${larger.risk.error < highest.risk.error ? "better" : "no better"} than with 100 (${
        errors(larger)
      }).`,
    ].filter(Boolean).join(" ");
    conclusion`${findings}`;
  });

  page.part("4", "Approximation and estimation", () => {
    question`
      The *approximation error* at degree $p$ is the least true hinge loss of any polynomial of that
      degree. The *estimation error* of a fit is the amount by which its true hinge loss exceeds that.
      Plot against $p$ the approximation error, and the estimation error for both training sets. Compare
      the two sample sizes.`;

    const { small, large, ideal, top, degrees } = fits();
    const approximation = ideal.map(({ risk }) => risk.hinge);
    const [from100, from350] = [small, large].map((runs) =>
      runs.map(({ risk }, k) => risk.hinge - approximation[k])
        .map((excess) => Math.abs(excess) < solved.floor ? 0 : excess)
    );
    const headline = { ...solved, headline: true };
    const last = value(`Approximation error at degree ${top}`, approximation[top - 1], headline);
    const [p100, p350] = [small, large].map((runs, k) =>
      value(
        `Degree of least true hinge loss, ${SIZES[k]} points`,
        leastBy(runs, ({ risk }) => risk.hinge).degree,
        { headline: true },
      )
    );

    prose`
      The true hinge loss of a fit is the sum of the two, and they have different causes.

      - **Approximation** is the price of allowing only degree $p$. We find it by fitting to the whole
        distribution. It does not depend on the training set, and cannot rise with $p$.
      - **Estimation** is the price of seeing only $m$ points. It cannot be negative, and at first
        tends to grow with the number of coefficients that those points must settle.

      The estimation error often peaks where a training set first becomes separable, since only a very steep
      polynomial then reaches $y f(x) \ge 1$ at every point. With more coefficients a gentler one can do it, and the
      error can fall again.

      So to find the least true hinge loss, compare the sums at all degrees, and do not stop at the first
      that fails to help. The winner need not be that of part 2, which went by the error rate.`;

    const parts = {
      Approximation: approximation,
      "Estimation, 100 points": from100,
      "Estimation, 350 points": from350,
    };
    const hasZero = Object.values(parts).flat().includes(0);
    figure("error-split", {
      key: true,
      caption: "The two parts of the true hinge loss. The approximation error never rises with " +
        "the degree, but the estimation error can.",
      alt: "The approximation error and the two estimation errors against the degree.",
      x: { label: "Degree p", ticks: degrees },
      y: { label: "Hinge loss", scale: hasZero ? "sqrt" : "log" },
      layers: Object.entries(parts).map(([label, y], k) =>
        plot.line({
          label,
          x: degrees,
          y,
          markers: true,
          dash: (["solid", "dashed", "dotted"] as const)[k],
        })
      ),
    });
    const lines = degrees.map((Degree, k) => ({
      Degree,
      Approximation: approximation[k],
      "Estimation, 100 points": from100[k],
      "Estimation, 350 points": from350[k],
    }));
    table("error-split", {
      caption: "The two parts of the true hinge loss.",
      rows: lines,
      ...solved,
    });

    const first = approximation[0];
    claim.equals("Each approximation error meets the lower bound of part 2, the mean of the a", {
      actual: [first, ...lines.map((line) => line.Approximation), last],
      theory: [ideal[0], ...ideal, ideal.at(-1)!].map(({ model }) => mean(model.multipliers)),
      absolute: 1e-6,
    });
    claim.inequality("No estimation error is negative", {
      ascending: [0, [...from100, ...from350]],
    });
    claim.inequality("The approximation error starts at 1 or less, and never rises", {
      ascending: [...approximation.toReversed(), 1],
      absolute: 1e-6,
    });
    const totals = (["Estimation, 100 points", "Estimation, 350 points"] as const)
      .map((heading) => lines.map((line) => line.Approximation + line[heading]));
    claim.equals(
      "The two parts add up to the true hinge loss, which is least at the degrees named",
      {
        actual: [...totals.flat(), totals[0][p100 - 1], totals[1][p350 - 1]],
        theory: [
          ...[...small, ...large].map(({ risk }) => risk.hinge),
          ...totals.map((sums) => Math.min(...sums)),
        ],
        absolute: 1e-6,
      },
    );

    const helped = degrees.filter((_, k) => from350[k] < from100[k]);
    const harmed = degrees.filter((_, k) => from350[k] > from100[k]);
    const comparison =
      `The estimation error is smaller with 350 points than with 100 at ${at(helped)}` +
      (harmed.length > 0 ? `, and larger at ${at(harmed)}.` : ".");
    prose`
      **The two sample sizes.** ${comparison} More points usually help, but these are just two training
      sets, and either can be lucky.`;

    const length = ({ model }: PolynomialFit): number => Math.hypot(...model.weights);
    const strained = large.findLast((fit, k) =>
      harmed.includes(fit.degree) && fit.model.separable && length(fit) > 2 * length(small[k])
    );
    if (strained) {
      const p = strained.degree, shown = (x: number): number => Number(x.toPrecision(3));
      const [long, short] = [strained, small[p - 1]].map(length).map(shown);
      const [worse, better] = [from350[p - 1], from100[p - 1]].map(shown);
      prose`
        There is more than luck at degree ${p}, where 350 points give ${worse} and 100 points only
        ${better}. The 350 points are separable there, so the fit must reach $y f(x) \ge 1$ at every one
        of them. With so many points, that takes a steep polynomial: its weight vector has length ${long}, against ${short} for the
        100 points. The hinge loss has no ceiling, so a steep polynomial pays heavily wherever it is wrong.`;
    }

    const bayesError = blur / 4;
    if (!file) {
      prose`
        **The noise.** No rule can predict the noise in a new label. Call its reach $b = ${blur}$. A share $b$
        of the square lies within $b$ above or below the wave $x_2 = 0.6 \sin 4x_1$. There the chance of a
        label on the wrong side falls evenly from $1/2$ at the wave to 0 at the edge, and averages $1/4$. So
        even the wave, the best rule of all, errs on a share $b/4 = ${bayesError}$ of newly generated
        points. Our ${rows} points are just one such batch. A polynomial fitted to those very points
        can learn some or all of their noise, so this is no floor for the losses on this page.`;
    }
    claim.probability("The wave itself errs on a share b/4 of new points", {
      skip: file !== undefined && "the law behind the file is not known",
      measures: "whether a newly generated point lies on the wrong side of the wave",
      theory: bayesError,
      resolution: Math.min(0.005, bayesError / 10),
      rivals: { "b/2": blur / 2 },
      trial(rng) {
        const [x1, x2, y] = drawPoint(rng, blur);
        return zeroOneLoss(x2 - wave(x1), y) === 1;
      },
    });

    const [start, end] = [first, last].map((loss) => Number(loss.toPrecision(4)));
    const trend = top > 1
      ? `goes from ${start} at degree 1 to ${end} at degree ${top}`
      : `is ${end}`;
    conclusion`
      The approximation error ${trend}. ${comparison} The sum of the two parts is least at degree ${p100}
      for 100 points, and at degree ${p350} for 350.`;
  });
});
