"""The benchmark's jobs in the best Python tools, each written as fast as we know how.

`deno task bench --peers PYTHON` runs this once a job, with a line of JSON and any data on
standard input.
Set-up: micromamba create -p DIR -c conda-forge python scikit-learn scipy numpy pandas
"""
import io
import json
import os
import sys
import time

# These are read once, as NumPy loads. OpenBLAS picks its best kernels unless told otherwise.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import numpy as np
from numpy.polynomial import chebyshev
from scipy import stats
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC

PEERS = {}


def peer(job, tool):
    def register(function):
        PEERS[job] = tool, function
        return function

    return register


@peer("bias-variance", "NumPy")
def bias_variance(rng, rows, **_):
    inputs = 2 * rng.random((10_000, rows))
    targets = np.polyval([-1, 3, -2, 1], inputs) + np.sqrt(0.1) * rng.standard_normal(inputs.shape)
    basis = np.ones((10_000, 6, rows))
    centred = inputs - 1
    for power in range(1, 6):
        np.multiply(basis[:, power - 1], centred, out=basis[:, power])
    grams, moments = basis @ basis.swapaxes(1, 2), basis @ targets[:, :, None]
    grid = np.linspace(-1, 1, 201) ** np.arange(6)[:, None]
    variances = {}
    for degree in range(6):
        terms = slice(degree + 1)
        fits = np.linalg.solve(grams[:, terms, terms], moments[:, terms]).squeeze(2)
        variances[degree] = np.var(fits @ grid[terms], axis=0, ddof=1).mean()
    return variances[3]


@peer("mccv", "NumPy")
def monte_carlo_cross_validation(rng, rows, **_):
    tested = -(-rows // 10)
    kept, total = rows - tested, 0
    for _ in range(1000):
        inputs = rng.uniform(size=rows)
        targets = rng.normal(inputs**2, 0.1)
        keys = rng.random((1000, rows), dtype=np.float32)
        held_out = np.argpartition(keys, tested)[:, :tested].T
        u, v = inputs[held_out], targets[held_out]
        mean_x, mean_y = (inputs.sum() - u.sum(0)) / kept, (targets.sum() - v.sum(0)) / kept
        covariance = (inputs @ targets - np.einsum("ij,ij->j", u, v)) / kept - mean_x * mean_y
        spread = (inputs @ inputs - np.einsum("ij,ij->j", u, u)) / kept - mean_x**2
        total += np.square(v - mean_y - covariance / spread * (u - mean_x)).mean()
    return total / 1000


@peer("bootstrap", "NumPy")
def bootstrap(rng, rows, features, **_):
    total = 0
    for _ in range(50):
        inputs = rng.normal(size=(rows, features))
        targets = rng.normal(inputs[:, :5].sum(axis=1))
        design = np.column_stack([inputs, np.ones(rows)])
        # Row 0 counts every example once, and so gives the training error.
        counts = np.vstack([np.ones(rows), rng.multinomial(rows, [1 / rows] * rows, size=200)])
        scaled = counts[:, None] * design.T
        fits = np.linalg.solve(scaled @ design, (scaled @ targets)[:, :, None]).squeeze(2)
        losses, missed = np.square(fits @ design.T - targets), counts == 0
        out_of_bag = np.mean(np.sum(losses, axis=0, where=missed) / missed.sum(axis=0))
        total += 0.368 * losses[0].mean() + 0.632 * out_of_bag
    return total / 50


@peer("svm-cv", "LIBSVM")
def svm_cross_validation(x, y, **_):
    def error(gamma, fold):
        machine = SVC(C=1, gamma=gamma).fit(np.delete(x, fold, axis=0), np.delete(y, fold))
        return np.mean(machine.predict(x[fold]) != y[fold])

    folds = np.array_split(np.arange(len(y)), 10)
    return min(np.mean([error(10.0**power, fold) for fold in folds]) for power in range(5))


@peer("hinge", "HiGHS")
def hinge(x, y, **_):
    for degree in range(1, 11):
        products = chebyshev.chebvander2d(*(2 * x.T - 1), [degree, degree])
        total_degree = np.add.outer(range(degree + 1), range(degree + 1)).ravel()
        signed = products[:, total_degree <= degree].T * y
        # The dual has one constraint a feature, and solves far faster than the primal.
        best = linprog(np.full(len(y), -1), A_eq=signed, b_eq=[0] * len(signed), bounds=(0, 1))
    return -best.fun / len(y)


@peer("separator", "HiGHS")
def separator(rng, rows, features, **_):
    mistakes = 0
    for _ in range(20):
        corners = 2.0 * rng.integers(2, size=(rows, features)) - 1
        signed = corners * np.sign(corners @ rng.normal(size=features))[:, None]
        found = linprog([0] * features, A_ub=-signed, b_ub=[-1] * rows, bounds=(None, None))
        mistakes += np.count_nonzero(signed @ found.x <= 0)
    return mistakes


@peer("neighbours-2d", "scikit-learn")
@peer("neighbours-30d", "scikit-learn")
def neighbours(x, y, **_):
    half = len(y) // 2
    return KNeighborsRegressor(5).fit(x[:half], y[:half]).predict(x[half : 2 * half]).mean()


@peer("least-squares-tall", "scikit-learn")
@peer("least-squares-wide", "scikit-learn")
def least_squares(x, y, **_):
    return LinearRegression().fit(x, y).coef_.sum()


@peer("ridge-wide", "scikit-learn")
def ridge(x, y, **_):
    return Ridge(1).fit(x, y).coef_.sum()


@peer("logistic", "scikit-learn")
def logistic(x, y, **_):
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(x, np.sign(y)).coef_.sum()


@peer("ridge-leave-one-out", "scikit-learn")
def leave_one_out(x, y, **_):
    return -RidgeCV([1]).fit(x, y).best_score_


@peer("normal-cdf", "SciPy")
def normal_cdf(rows, **_):
    return stats.norm.cdf(np.linspace(-2.5, 2.5, rows))[rows // 4]


@peer("normal-quantile", "SciPy")
def normal_quantile(rows, **_):
    return stats.norm.ppf(np.linspace(1e-4, 1 - 1e-4, rows))[rows // 4]


@peer("binomial-draws", "NumPy")
def binomial_draws(rng, rows, **_):
    return rng.binomial(10_000, 0.3, rows).mean()


@peer("read-csv", "pandas")
def read_csv(body, **_):
    import pandas  # Here, so that the other jobs run without it.

    return pandas.read_csv(io.BytesIO(body), header=None).iloc[-1, -2]


@peer("distribution-claim", "SciPy")
def distribution_claim(rng, rows, **_):
    return stats.kstest(rng.normal(size=rows), "norm").pvalue > 1e-6


def main():
    request = json.loads(sys.stdin.buffer.readline())
    tool, function = PEERS[request["job"]]
    request["body"] = sys.stdin.buffer.read()
    if request["body"] and not request["text"]:
        numbers, rows = np.frombuffer(request["body"]).copy(), request["rows"]
        request.update(x=numbers[:-rows].reshape(rows, -1), y=numbers[-rows:])
    clock = time.process_time if request["cpu"] else time.perf_counter
    best = float("inf")
    for _ in range(request["runs"]):
        started = clock()
        value = function(rng=np.random.default_rng(1), **request)
        best = min(best, clock() - started)
    json.dump({"peer": tool, "seconds": best, "value": float(value)}, sys.stdout)


main()
