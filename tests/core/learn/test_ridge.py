import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

from codelearner.core.learn import ridge
from codelearner.core.learn.ridge import Ridge

NOISE = 0.3
RNG = np.random.default_rng(0)
GRAM, TARGETS = rbf_kernel(RNG.normal(size=(40, 3))), RNG.normal(size=(40, 2))
TWINS = np.r_[0, 0, 0, 3:20]


def test_exact_errors_are_those_of_refitting_without_each_group():
    fit = Ridge.exact(GRAM[:20, :20], NOISE, TARGETS[:20], TWINS)
    for twin in np.unique(TWINS):
        held, kept = np.flatnonzero(twin == TWINS), np.flatnonzero(twin != TWINS)
        other = KernelRidge(NOISE, kernel="precomputed").fit(GRAM[kept][:, kept], TARGETS[kept])
        expected = TARGETS[held] - other.predict(GRAM[held][:, kept])
        assert fit.errors[held] == pytest.approx(expected)
    whole = KernelRidge(NOISE, kernel="precomputed").fit(GRAM[:20, :20], TARGETS[:20])
    assert fit.duals == pytest.approx(whole.dual_coef_)


def test_low_rank_solves_the_normal_equations_with_and_without_each_group():
    basis = GRAM[:20, :20] + ridge.JITTER * np.eye(20)
    design = np.vstack([basis, GRAM[20:, :20]])

    def duals(kept):
        moments = design[kept].T @ design[kept] + ridge.LOW_RANK_SHARE * NOISE * basis
        return np.linalg.solve(moments, design[kept].T @ TARGETS[kept])

    blocks = [(GRAM[span, :20], TARGETS[span]) for span in (slice(20, 27), slice(27, 40))]
    fit = Ridge.low_rank(GRAM[:20, :20], NOISE, TARGETS[:20], TWINS, blocks)
    assert fit.duals == pytest.approx(duals(np.arange(40)))
    for twin in np.unique(TWINS):
        held = np.flatnonzero(twin == TWINS)
        expected = TARGETS[held] - design[held] @ duals(np.delete(np.arange(40), held))
        assert fit.errors[held] == pytest.approx(expected)
