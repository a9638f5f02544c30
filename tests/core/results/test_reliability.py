import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import cohens_kappa, to_table

from codelearner.core.results.reliability import MISSING, ratings_of, reliability


def noisy_ratings(seed, segments, raters, shares, care=0.7):
    """Each rater gives the true category or, when careless, a draw from the same shares."""
    rng = np.random.default_rng(seed)
    truth = rng.choice(len(shares), (segments, 1), p=shares)
    guesses = rng.choice(len(shares), (segments, raters), p=shares)
    return np.where(rng.random((segments, raters)) < care, truth, guesses)


@pytest.mark.parametrize("seed", range(3))
def test_two_raters_match_scikit_learn_and_krippendorff(seed):
    ratings = noisy_ratings(seed, 80, 2, [0.5, 0.3, 0.15, 0.05])
    found = reliability(ratings)
    assert found.percent.value == pytest.approx(np.mean(ratings[:, 0] == ratings[:, 1]))
    assert found.kappa.value == pytest.approx(cohen_kappa_score(*ratings.T))
    oracle = krippendorff.alpha(ratings.T, level_of_measurement="nominal")
    assert found.alpha.value == pytest.approx(oracle)


def test_alpha_with_many_raters_and_gaps_matches_krippendorff():
    ratings = noisy_ratings(0, 120, 5, [0.4, 0.4, 0.2])
    ratings[np.random.default_rng(1).random(ratings.shape) < 0.4] = MISSING
    with_gaps = np.where(ratings == MISSING, np.nan, ratings).T
    found = reliability(ratings[(ratings != MISSING).sum(axis=1) > 1])
    oracle = krippendorff.alpha(with_gaps, level_of_measurement="nominal")
    assert found.alpha.value == pytest.approx(oracle)


def test_kappa_of_many_raters_pools_the_agreement_and_chance_of_every_pair():
    ratings = noisy_ratings(0, 60, 3, [0.5, 0.3, 0.2])
    pairs = [ratings[:, pair] for pair in ([0, 1], [0, 2], [1, 2])]
    missed = np.array([np.mean(pair[:, 0] != pair[:, 1]) for pair in pairs])
    by_chance = missed / [1 - cohen_kappa_score(*pair.T) for pair in pairs]
    assert reliability(ratings).kappa.value == pytest.approx(1 - missed.sum() / by_chance.sum())


def test_a_large_sample_gets_the_interval_of_statsmodels():
    ratings = noisy_ratings(0, 1500, 2, [0.5, 0.3, 0.2])
    oracle, found = cohens_kappa(to_table(ratings)[0]), reliability(ratings).kappa
    assert (found.low, found.high) == pytest.approx((oracle.kappa_low, oracle.kappa_upp), abs=0.004)


def test_the_interval_holds_for_a_rare_code():
    samples = (noisy_ratings(seed, 100, 2, [0.96, 0.04], care=0.85) for seed in range(200))
    found = [kappa for ratings in samples if (kappa := reliability(ratings).kappa)]
    assert 0.92 <= np.mean([kappa.low <= 0.85**2 <= kappa.high for kappa in found]) < 1


def test_perfect_agreement_on_a_few_segments_is_not_certain():
    found = reliability(np.array([[0, 0]] * 18 + [[1, 1]] * 2))
    assert found.kappa.value == found.kappa.high == 1
    assert found.kappa.low < 0.6
    assert found.percent.low < 0.92


def test_one_category_leaves_nothing_to_correct_for_chance():
    found = reliability(ratings_of([{"ann": "a", "bo": "a"}] * 7, ["ann", "bo"]))
    assert (found.percent.value, found.kappa, found.alpha) == (1, None, None)
