import numpy as np
import pytest
from scipy.optimize import curve_fit

from codelearner.core.study.extrapolation import split_at

SIZES = np.arange(0, 501, 25)
ORACLES = {
    "exponential": (lambda x, a, b, c: a + b * (1 - 10 ** (-c * x)), (50, 30, 0.01)),
    "power": (lambda x, a, b, c: a + b * x**c, (50, 5, 0.3)),
    "log-inverse": (lambda x, a, b, c: a + b * np.log(x + 1) + c / (x + 1), (0, 0, 0)),
}


@pytest.mark.parametrize(("share", "size"), [(0.5, 250), (0.25, 125)])
def test_every_measure_matches_a_general_optimiser(share, size):
    scores = 85 - 35 / (1 + SIZES / 40) + np.random.default_rng(0).normal(0, 3, (30, 21))
    x, y = np.tile(SIZES, 30), scores.ravel()
    errors = {
        name: y - formula(x, *curve_fit(formula, x[x <= size], y[x <= size], start)[0])
        for name, (formula, start) in ORACLES.items()
    }
    scale = np.mean([error[x <= size] ** 2 for error in errors.values()])

    split = split_at(share, SIZES, scores)
    assert split.size == size
    for name, error in errors.items():
        found, mse = split.formulas[name], np.mean(error[x > size] ** 2)
        expected = mse, mse / scale, np.abs(error[x == 500]).mean()
        assert (found.mse, found.ratio, found.mad) == pytest.approx(expected, rel=1e-3)


def test_too_few_sizes_fail_with_a_reason():
    sizes, scores = np.arange(0, 50, 10), np.array([[10.0, 50, 60, 65, 67]])
    assert len(split_at(0.5, sizes, scores).formulas) == 3
    failed = split_at(0.25, sizes, scores)
    assert not failed.formulas
    assert "--step" in failed.failure


def test_an_exact_fit_has_no_ratio():
    split = split_at(0.5, SIZES, np.full((2, 21), 100.0))
    assert [found.ratio for found in split.formulas.values()] == [None] * 3
