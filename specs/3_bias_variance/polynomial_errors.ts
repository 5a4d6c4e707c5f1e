// The errors of polynomial fits to inputs uniform on [0, 2], with less chance in them than plain
// simulation leaves. The page on polynomial fits explains each device.
import {
  biasVarianceByDegree,
  dataset,
  type Decomposition,
  type Estimate,
  estimateMean,
  gaussLegendre,
  leverages,
  linspace,
  powers,
  type Random,
  range,
  sum,
} from "@assay/assay";

/** A regression problem: the true curve, the size of a training set, and the noise. */
export interface Problem {
  readonly f: (x: number) => number;
  readonly n: number;
  readonly noiseVariance: number;
}

/** A decomposition at each point of `grid`, and on average over x. */
export interface Curves {
  readonly points: readonly Decomposition[];
  readonly average: Decomposition;
}

export const grid: number[] = linspace(0, 2, { count: 41 });

const rule = gaussLegendre(6, [0, 2]);
/** Six points and their shares, which average any polynomial of degree up to 11 over [0, 2]. */
export const nodes: number[] = [...rule.nodes];
export const shares: number[] = [...rule.weights].map((weight) => weight / 2);

export function drawInputs(rng: Random, n: number): Float64Array {
  return rng.sample(n, () => rng.uniform(0, 2));
}

/**
 * Inputs that often leave the ends bare, since `confined` of them are drawn between the outermost
 * of the others. The weight is the usual density of such a set over its density here.
 */
export function drawBunched(
  rng: Random,
  n: number,
  confined: number,
): { x: Float64Array; weight: number } {
  const x = drawInputs(rng, n), free = n - confined;
  let low = 2, high = 0;
  for (let i = 0; i < free; i++) low = Math.min(low, x[i]), high = Math.max(high, x[i]);
  const span = (high - low) / 2;
  for (let i = free; i < n; i++) x[i] = low + span * x[i];
  return { x, weight: n * (n - 1) / (free * (free - 1)) * span ** confined };
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/**
 * E h(x) at each point of the grid, and last on average over x.
 *
 * Rescale the inputs to run from -1 to 1. Then h is a polynomial of twice the degree in the rescaled
 * x, so its values at a few knots fix it, and its mean over the two outermost inputs is a weighted
 * sum of those values. Only the inner inputs are simulated.
 */
function meanLeverages(n: number, degree: number, rng: Random): Estimate[] {
  const knots = range(0, 2 * degree).map((j) => Math.cos(Math.PI * j / (2 * degree)));
  const spans = gaussLegendre(Math.ceil(n / 2), [0, 1]);
  function knotWeights(x: number): number[] {
    const totals = knots.map(() => 0);
    spans.nodes.forEach((span, s) => {
      const chance = spans.weights[s] * n * (n - 1) * span ** (n - 2) * (1 - span);
      nodes.forEach((place, p) => {
        const t = (x - (1 - span) * place) / span - 1;
        for (let j = 0; j < knots.length; j++) {
          let lagrange = 1;
          for (const other of knots) {
            if (other !== knots[j]) lagrange *= (t - other) / (knots[j] - other);
          }
          totals[j] += chance * shares[p] * lagrange;
        }
      });
    });
    return totals;
  }
  const atNodes = nodes.map(knotWeights);
  const onAverage = knots.map((_, j) => dot(shares, atNodes.map((weights) => weights[j])));

  const atKnots = powers(Float64Array.from(knots), degree);
  const sets = Array.from({ length: 4000 }, () => {
    const inputs = rng.sample(n, () => rng.uniform(-1, 1));
    inputs.set([-1, 1]);
    return leverages(powers(inputs, degree), atKnots);
  });
  return [...grid.map(knotWeights), onAverage].map((weights) =>
    estimateMean(sets.map((h) => dot(weights, h)))
  );
}

/** A number that is known without error. */
const exactly = (estimate: number): Estimate => ({ estimate, standardError: 0 });

/** A decomposition from a squared bias and a variance that are both known without error. */
export function exactParts(noise: number, squaredBias: number, variance: number): Decomposition {
  return {
    squaredBias: exactly(squaredBias),
    variance: exactly(variance),
    error: exactly(noise + squaredBias + variance),
  };
}

/** Least squares of degrees 1 to 5 on the cubic: fits to noiseless targets, plus σ² E h(x). */
export function leastSquaresErrors({ f, n, noiseVariance }: Problem, rng: Random): Curves[] {
  const x = [...grid, ...nodes];
  const noiseless = biasVarianceByDegree(2, {
    draw(rng) {
      const inputs = drawInputs(rng, n);
      return dataset(inputs, inputs.map(f));
    },
    truth: dataset(x, x.map(f)),
    weights: [...grid.map(() => 0), ...shares],
    noiseVariance,
    repeats: 50_000,
    rng: rng.split("noiseless"),
  });
  const perfect = exactParts(noiseVariance, 0, 0);
  function withNoise({ squaredBias, variance, error }: Decomposition, h: Estimate): Decomposition {
    const add = ({ estimate, standardError }: Estimate): Estimate => ({
      estimate: estimate + noiseVariance * h.estimate,
      standardError: Math.hypot(standardError, noiseVariance * h.standardError),
    });
    return { squaredBias, variance: add(variance), error: add(error) };
  }
  // At the centre, symmetry leaves no bias to estimate.
  const withoutBias = ({ variance }: Decomposition): Decomposition => ({
    squaredBias: exactly(0),
    variance,
    error: { ...variance, estimate: noiseVariance + variance.estimate },
  });
  return range(1, 5).map((degree) => {
    // Every degree meets the same inputs, on which h can only grow with the degree.
    const h = meanLeverages(n, degree, rng.split("inner")), misfit = noiseless.at(degree);
    return {
      points: grid.map((x, i) => {
        const found = withNoise(misfit?.points[i] ?? perfect, h[i]);
        return x === 1 ? withoutBias(found) : found;
      }),
      average: withNoise(misfit?.average ?? perfect, h[grid.length]),
    };
  });
}

/** Solves A z = b for a symmetric, positive definite A, which it overwrites with a factor. */
function choleskySolver(a: number[][]): (b: readonly number[]) => number[] {
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = a[i][j];
      for (let k = 0; k < j; k++) rest -= a[i][k] * a[j][k];
      a[i][j] = i === j ? Math.sqrt(rest) : rest / a[j][j];
    }
  }
  return (b) => {
    const z = b.slice();
    for (let i = 0; i < z.length; i++) {
      for (let k = 0; k < i; k++) z[i] -= a[i][k] * z[k];
      z[i] /= a[i][i];
    }
    for (let i = z.length - 1; i >= 0; i--) {
      for (let k = i + 1; k < z.length; k++) z[i] -= a[k][i] * z[k];
      z[i] /= a[i][i];
    }
    return z;
  };
}

const exponents = range(0, 5), nodePowers = nodes.map((x) => exponents.map((k) => x ** k));

/**
 * For ridge at degree 5 on given inputs, and for each penalty: the miss at each node when the targets
 * have no noise, and the mean over x of the squared miss that is expected when they do.
 */
export function ridgeGivenInputs(
  { f, noiseVariance }: Problem,
  inputs: Float64Array,
  lambdas: readonly number[],
): { misses: number[]; squaredMiss: number }[] {
  const powerSums = new Float64Array(11), targetSums = new Float64Array(6);
  for (const x of inputs) {
    const y = f(x);
    for (let k = 0, power = 1; k <= 10; k++, power *= x) {
      powerSums[k] += power;
      if (k <= 5) targetSums[k] += power * y;
    }
  }
  const gram = exponents.map((j) => exponents.map((k) => powerSums[j + k]));
  return lambdas.map((lambda) => {
    const penalised = gram.map((row) => row.slice());
    for (let k = 1; k <= 5; k++) penalised[k][k] += lambda;
    const solve = choleskySolver(penalised);
    let squaredMiss = 0;
    const misses = nodes.map((x, i) => {
      const z = solve(nodePowers[i]), miss = dot(z, targetSums) - f(x);
      let leverage = 0;
      for (let k = 0; k <= 5; k++) leverage += z[k] * dot(gram[k], z);
      squaredMiss += shares[i] * (miss * miss + noiseVariance * leverage);
      return miss;
    });
    return { misses, squaredMiss };
  });
}

/** Ridge at degree 5, on average over x. Every penalty meets the same bunched inputs. */
export function ridgeErrors(problem: Problem, lambdas: number[], rng: Random): Decomposition[] {
  const sets = Array.from({ length: 6000 }, () => drawBunched(rng, problem.n, 10));
  const weights = sets.map(({ weight }) => weight), total = sum(weights);
  function weightedMean(values: number[]): Estimate {
    const estimate = dot(weights, values) / total;
    const deviations = values.map((value, j) => weights[j] * (value - estimate));
    return { estimate, standardError: Math.sqrt(dot(deviations, deviations)) / total };
  }
  const found = sets.map(({ x }) => ridgeGivenInputs(problem, x, lambdas));
  return lambdas.map((_, l) => {
    const fits = found.map((each) => each[l]);
    const bias = nodes.map((_, i) => weightedMean(fits.map(({ misses }) => misses[i])).estimate);
    const pull = bias.map((b, i) => shares[i] * b), squaredBias = dot(pull, bias);
    // These average to the squared bias, and scatter as its estimate does: the delta method.
    const tangents = fits.map(({ misses }) => 2 * dot(pull, misses) - squaredBias);
    return {
      squaredBias: weightedMean(tangents),
      variance: weightedMean(fits.map(({ squaredMiss }, j) => squaredMiss - tangents[j])),
      error: weightedMean(fits.map(({ squaredMiss }) => problem.noiseVariance + squaredMiss)),
    };
  });
}
