import numpy as np
import pytest

from codelearner.core.study.design import Design
from codelearner.core.study.harness import run_trial


class Memoriser:
    """Features are row numbers. It is right on the rows `known` and on those it trained on."""

    def __init__(self, labels, known=()):
        self.labels, self.known, self.trained = labels, list(known), []

    def fit(self, features, labels):
        assert np.array_equal(labels, self.labels[features])
        self.trained.append(features.tolist())
        return self

    def scores(self, features):
        right = np.isin(features, self.known + self.trained[-1])[:, None]
        return np.where(right, 1.0, -1.0) * self.labels[features]


LABELS = np.eye(4, dtype=bool)[np.arange(200) % 4]
DESIGN = Design(largest=100, step=25, test_size=100, reps=40, pool=200)


def run(learner):
    return run_trial("test", learner, np.arange(200), learner.labels, DESIGN)


def test_a_learner_is_never_tested_on_what_it_trained_on():
    assert not run(Memoriser(LABELS)).scores[:, 1:].any()


def test_size_zero_is_a_blind_guess_and_the_spread_is_the_samples():
    trial = run(Memoriser(LABELS, known=range(120)))
    assert trial.scores.shape == (40, 5)
    assert trial.means == pytest.approx([25, 60, 60, 60, 60], abs=2)
    # Drawing 100 of 200 without replacement.
    assert trial.sds[1:].mean() == pytest.approx(100 * np.sqrt(0.24 / 100 * 100 / 199), rel=0.2)


def test_every_learner_gets_the_same_samples():
    first, second = Memoriser(LABELS), Memoriser(LABELS, known=range(9))
    assert np.array_equal(run(first).scores[:, 0], run(second).scores[:, 0])
    assert first.trained == second.trained
    assert [len(rows) for rows in first.trained[:5]] == [25, 50, 75, 100, 25]
