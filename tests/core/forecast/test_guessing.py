import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, precision_score, recall_score

from codelearner.core.forecast import mistakes
from codelearner.core.forecast.estimate import Belief, angle_of
from codelearner.core.forecast.guessing import Guessing
from codelearner.core.forecast.status import Confusion

CODER = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2])
MACHINE = np.array([0, 0, 0, 0, 1, 1, 0, 0, 2, 1])
ONE_HOT = np.eye(3, dtype=bool)


def test_chance_gives_cohens_kappa():
    right = 1.0 * (CODER == MACHINE)
    guessing = Guessing.of(1.0 * ONE_HOT[CODER], ONE_HOT[MACHINE], right, multi=False)
    (chance,) = guessing.chances(np.arange(10), np.array([0]))
    assert (right.mean() - chance) / (1 - chance) == pytest.approx(
        cohen_kappa_score(CODER, MACHINE)
    )
    assert guessing.commonest() == (0, pytest.approx(0.5))


def test_a_machine_that_always_guesses_one_code_has_no_kappa_and_no_lead():
    chances, right = np.tile([0.8, 0.1, 0.1], (50, 1)), np.full(50, 0.9)
    guessing = Guessing.of(chances, ONE_HOT[[0] * 50], right, multi=False)
    assert guessing.chances(np.arange(50), np.array([0])) == pytest.approx(0.9)
    assert guessing.floor(Belief(angle_of(0.9), 0.001)) > 0.9


def test_none_of_these_can_be_the_best_guess():
    guessing = Guessing.of(np.full((5, 2), 0.1), np.zeros((5, 2), bool), np.full(5, 0.8), True)
    assert guessing.commonest() == (2, pytest.approx(0.8, abs=0.01))


def test_precision_and_recall_match_scikit_learn():
    scores = mistakes.code_scores("abc", ONE_HOT[CODER], ONE_HOT[CODER], ONE_HOT[MACHINE])
    for part, expected in (("precision", precision_score), ("recall", recall_score)):
        found = [getattr(score, part).value for score in scores]
        assert found == pytest.approx(expected(CODER, MACHINE, average=None))


def test_confusions_count_both_ways_and_leave_out_one_offs():
    found = mistakes.confusions("abc", ONE_HOT[CODER], ONE_HOT[MACHINE])
    assert found == (Confusion("a", "b", 0.75),)
