import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.proportion import proportion_confint

from codelearner.core.results.scale import scale_agreement, scale_points
from codelearner.core.store.codebook import Code


def codes(*names):
    return [Code(name, name) for name in names]


def compare(first, second, scale):
    pairs = [((scale[a],), (scale[b],)) for a, b in zip(first, second, strict=True)]
    return scale_agreement(pairs, scale)


def test_numbers_set_the_order_and_words_follow_the_codebook():
    points = scale_points(codes("10", "2", "-1", "2,5"))
    assert [(code.name, value) for code, value in points.items()] == [
        ("-1", -1),
        ("2", 2),
        ("2,5", 2.5),
        ("10", 10),
    ]
    assert list(scale_points(codes("3", "nan", "1")).values()) == [0, 1, 2]


def test_the_figures_match_scipy_scikit_learn_and_statsmodels():
    rng = np.random.default_rng(0)
    first = rng.integers(6, size=600)
    second = np.clip(first + rng.choice([-2, -1, 0, 1, 2], 600, p=[0.1, 0.1, 0.4, 0.3, 0.1]), 0, 5)
    found = compare(first, second, codes(*"123456"))
    oracle = pearsonr(first, second)
    assert found.r.value == pytest.approx(oracle.statistic)
    assert (found.r.low, found.r.high) == pytest.approx(oracle.confidence_interval(), abs=0.015)
    weighted = cohen_kappa_score(first, second, weights="quadratic")
    assert found.weighted_kappa.value == pytest.approx(weighted)
    assert found.exact.value == pytest.approx(np.mean(first == second))
    near = proportion_confint(np.sum(abs(first - second) <= 1), 600, method="wilson")
    assert (found.adjacent.low, found.adjacent.high) == pytest.approx(near)


def test_adjacent_means_the_next_point_whatever_the_step():
    assert compare([0, 0], [1, 2], codes("10", "20", "30")).adjacent.value == 0.5


def test_a_rater_who_never_varies_has_no_correlation():
    found = compare([1] * 7, [0, 1, 2, 1, 1, 0, 2], codes("0.1", "0.7", "1.3"))
    assert found.r is None
    assert found.weighted_kappa.value == pytest.approx(0)


def test_segments_off_the_scale_are_left_out():
    low, high, retired = codes("1", "2", "unclear")
    pairs = [((low,), (high,)), ((retired,), (low,)), ((low, high), (low,)), ((), (low,))]
    assert scale_agreement(pairs, [low, high]).segments == 1
    assert scale_agreement(pairs[1:], [low, high]) is None
