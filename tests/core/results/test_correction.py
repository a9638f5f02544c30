import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from codelearner.core.results.correction import Coded, corrected_shares


def population(size, share, seed=0):
    """Labels for one code, and probabilities that are informative but far too high."""
    rng = np.random.default_rng(seed)
    labels = rng.random((size, 1)) < share
    return labels, 1 / (1 + np.exp(2 - 4 * labels - 1.5 * rng.normal(size=(size, 1))))


def estimate(labels, chances, coded, checks):
    left = np.setdiff1d(np.arange(len(labels)), coded)
    found = corrected_shares(Coded(labels[coded], chances[coded], checks), chances[left], len(left))
    return np.ravel(found), labels[left].mean()


def test_a_large_random_sample_gets_the_textbook_prediction_powered_interval():
    labels, chances = population(60_000, 0.3)
    errors, pool = (labels - chances)[:3000], chances[3000:]
    value = pool.mean() + errors.mean()
    margin = 1.96 * np.sqrt(errors.var() / len(errors) + pool.var() / len(pool))
    found = corrected_shares(Coded(labels[:3000], chances[:3000], np.ones(3000, bool)), pool, 10**9)
    assert found[0] == pytest.approx(value)
    assert np.ravel(found[1:]) == pytest.approx([value - margin, value + margin], abs=4e-4)


@pytest.mark.parametrize("hits", [1, 4, 60])
def test_with_no_machine_it_lies_between_jeffreys_and_clopper_pearson(hits):
    labels = np.arange(200)[:, None] < hits
    coded = Coded(labels, np.zeros((200, 1)), np.ones(200, bool))
    _, low, high = np.ravel(corrected_shares(coded, np.zeros((10**5, 1)), 10**9))
    inner, outer = (proportion_confint(hits, 200, method=name) for name in ("jeffreys", "beta"))
    assert outer[0] < low < inner[0] < inner[1] < high < outer[1]


@pytest.mark.parametrize("share", [0, 0.005, 0.02, 0.3])
def test_the_interval_holds_however_rare_the_code_and_wrong_the_machine(share):
    labels, chances = population(3000, share)
    held = []
    for seed in range(300):
        coded = np.random.default_rng(seed).choice(3000, 200, replace=False)
        (_, low, high), truth = estimate(labels, chances, coded, np.ones(200, bool))
        held.append(low <= truth <= high)
    assert np.mean(held) >= 0.92


def test_checks_drawn_before_the_pool_was_depleted_leave_no_bias():
    """Three labels in four go to the machine's worst errors, unlike those left."""
    labels, chances = population(400, 0.3)
    worst_first = np.argsort((labels - chances)[:, 0]).tolist()
    checks, misses, held = np.arange(200) % 4 == 3, [], []
    for seed in range(300):
        lines = [iter(worst_first), iter(np.random.default_rng(seed).permutation(400).tolist())]
        coded = {}
        for check in checks.tolist():
            coded[next(row for row in lines[check] if row not in coded)] = check
        (value, low, high), truth = estimate(labels, chances, list(coded), checks)
        misses.append(value - truth)
        held.append(low <= truth <= high)
    assert abs(np.mean(misses)) < 0.012
    assert np.mean(held) >= 0.92


def test_with_no_checks_nothing_is_ruled_out():
    labels, chances = population(100, 0.3)
    (value, *ends), _ = estimate(labels, chances, np.arange(50), np.zeros(50, bool))
    assert (value, *ends) == pytest.approx((chances[50:].mean(), 0, 1))
