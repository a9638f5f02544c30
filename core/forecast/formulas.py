"""The three learning-curve formulas of the CodeLearner paper, and their least-squares fits.

Each is linear in a and b once c is fixed, and the log-inverse is linear in c too. So a fit needs
at most a search along c, which cannot fail to converge.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from codelearner.core.arrays import Floats

EXPONENTIAL, POWER, LOG_INVERSE = "exponential", "power", "log-inverse"
FORMULAS = {
    EXPONENTIAL: "a + b (1 - 10^(-c x))",
    POWER: "a + b x^c",
    LOG_INVERSE: "a + b ln(x+1) + c/(x+1)",
}
_GRID, _ZOOMS = 33, 5


@dataclass(frozen=True)
class Fit:
    formula: str
    a: float
    b: float
    c: float

    def __call__(self, sizes: ArrayLike) -> Floats:
        """The curve at these numbers of labels, in the units that it was fitted in."""
        x = np.asarray(sizes, float)
        if self.formula == LOG_INVERSE:
            return np.asarray(self.a + self.b * np.log1p(x) + self.c / (x + 1))
        return self.a + self.b * _bend(self.formula, x, self.c)

    def share_at(self, size: float) -> float:
        """A curve of shares at one size, held within 0 and 1."""
        return min(max(float(self(size)), 0.0), 1.0)

    def mse(self, sizes: ArrayLike, scores: ArrayLike) -> float:
        return float(np.mean((self(sizes) - np.asarray(scores, float)) ** 2))


def fit(formula: str, sizes: ArrayLike, scores: ArrayLike) -> Fit:
    """The formula's best fit to scores at training sizes, which may repeat and may include 0."""
    x, which, weights = np.unique(np.asarray(sizes, float), return_inverse=True, return_counts=True)
    y = np.bincount(which, np.asarray(scores, float)) / weights
    if formula == LOG_INVERSE:
        terms = np.column_stack([np.ones_like(x), np.log1p(x), 1 / (x + 1)])
        root = np.sqrt(weights)
        return Fit(formula, *np.linalg.lstsq(terms * root[:, None], y * root)[0].tolist())

    largest = max(x[-1], 1)
    low, high = (1e-3, 4) if formula == POWER else (1e-3 / largest, 1e3 / largest)
    for _ in range(_ZOOMS):
        rates = np.exp(np.linspace(math.log(low), math.log(high), _GRID))
        a, b, errors = _lines(_bend(formula, x, rates[:, None]), y, weights / weights.sum())
        best = int(errors.argmin())
        low, high = rates[max(best - 1, 0)], rates[min(best + 1, _GRID - 1)]
    return Fit(formula, float(a[best]), float(b[best]), float(rates[best]))


def fit_all(sizes: ArrayLike, scores: ArrayLike) -> dict[str, Fit]:
    return {formula: fit(formula, sizes, scores) for formula in FORMULAS}


def _bend(formula: str, x: Floats, c: float | Floats) -> Floats:
    return x**c if formula == POWER else 1 - 10 ** (-c * x)


def _lines(xs: Floats, y: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """The intercept, slope and squared error of the line through y, for each row of xs."""
    means = xs @ weights
    centred, rise = xs - means[:, None], y - y @ weights
    slopes = (centred * rise) @ weights / np.maximum(centred**2 @ weights, 1e-300)
    return y @ weights - slopes * means, slopes, (rise - slopes[:, None] * centred) ** 2 @ weights
