from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from codelearner.core.learn.calibration import Calibration, best_sets
from codelearner.core.learn.logistic import odds_weights
from codelearner.core.learn.scoring import agreement


def test_agreement_is_the_f1_of_the_two_sets():
    chosen, labels = np.random.default_rng(0).random((2, 200, 4)) < 0.3
    expected = f1_score(labels, chosen, average="samples", zero_division=1)
    assert agreement(chosen, labels).mean() == pytest.approx(expected)


def test_odds_weights_match_scikit_learn():
    rng = np.random.default_rng(1)
    clues, counts = rng.normal(size=(2, 300)), rng.random(300)
    outcomes = rng.random(300) < expit(clues[0] - 2 * clues[1])
    other = LogisticRegression(C=0.25, fit_intercept=False, tol=1e-8).fit(clues.T, outcomes, counts)
    found = odds_weights(clues, outcomes, [(0, 0.5), (0, 0.5)], counts)
    assert found == pytest.approx(other.coef_[0], abs=0.01)


@pytest.mark.parametrize("multi", [False, True])
def test_confidence_comes_true_whatever_the_scale_of_the_scores(multi):
    rng = np.random.default_rng(2)
    logits = 2 * rng.normal(size=(8000, 5))
    if multi:
        labels = rng.random(logits.shape) < expit(logits - 2)
    else:
        labels = rng.multinomial(1, softmax(logits, axis=1)).astype(bool)
    fit = Calibration.fitted(logits[:2000] / 5, labels[:2000], np.ones(2000, bool), multi, (2, 2))
    guess = fit.guess(logits[2000:] / 5)
    scores = agreement(guess.chosen, labels[2000:])
    for third in np.array_split(np.argsort(guess.confidence), 3):
        assert guess.confidence[third].mean() == pytest.approx(scores[third].mean(), abs=0.04)
    assert guess.probabilities.mean(axis=0) == pytest.approx(labels.mean(axis=0), abs=0.02)


def test_the_chosen_set_is_as_good_as_the_best_by_enumeration():
    chances = np.random.default_rng(3).beta(0.6, 1.2, (60, 4))
    sets = np.array(list(product([False, True], repeat=4)))
    likelihood = np.where(sets, chances[:, None], 1 - chances[:, None]).prod(axis=2)
    expected = likelihood @ agreement(sets[:, None], sets[None])
    chosen, confidence = best_sets(chances)
    ours = expected[np.arange(60), chosen @ [8, 4, 2, 1]]
    assert ours == pytest.approx(expected.max(axis=1), abs=0.02)
    assert confidence == pytest.approx(ours, abs=0.05)
    assert {0, 1, 2} <= set(chosen.sum(axis=1))
