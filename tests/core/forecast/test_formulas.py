import numpy as np
import pytest
from scipy.optimize import curve_fit

from codelearner.core.forecast.formulas import FORMULAS, fit, fit_all

SIZES = np.repeat(np.arange(0, 500, 25), 3)
WRITTEN_OUT = {
    "exponential": (lambda x, a, b, c: a + b * (1 - 10 ** (-c * x)), (20, 55, 0.006)),
    "power": (lambda x, a, b, c: a + b * x**c, (15, 12, 0.27)),
    "log-inverse": (lambda x, a, b, c: a + b * np.log(x + 1) + c / (x + 1), (10, 11, 4)),
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_fit_recovers_the_coefficients_of_an_exact_curve(formula):
    curve, truth = WRITTEN_OUT[formula]
    found = fit(formula, SIZES, curve(SIZES, *truth))
    assert (found.a, found.b, found.c) == pytest.approx(truth, rel=1e-3)
    assert found(2000) == pytest.approx(curve(2000, *truth), rel=1e-4)


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_fit_to_noisy_unevenly_repeated_scores_matches_scipy(formula):
    curve, truth = WRITTEN_OUT[formula]
    rng = np.random.default_rng(0)
    sizes = rng.choice(SIZES, 90)
    scores = curve(sizes, *truth) + rng.normal(0, 3, len(sizes))
    best = curve_fit(curve, sizes, scores, truth)[0]
    expected = np.mean((curve(sizes, *best) - scores) ** 2)
    assert fit(formula, sizes, scores).mse(sizes, scores) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("sizes", [[0], [40], [0, 10], [0, 10, 20, 30]])
def test_flat_scores_and_too_few_sizes_still_fit(sizes):
    for found in fit_all(sizes, [70] * len(sizes)).values():
        assert found(sizes) == pytest.approx(70)
