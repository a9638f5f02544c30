import random

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.metrics import cohen_kappa_score, confusion_matrix, precision_recall_fscore_support
from statsmodels.stats.proportion import proportion_confint

from codelearner.core.errors import CodeLearnerError
from codelearner.core.forecast.estimate import Estimate
from codelearner.core.results import validation

NAMES = ["timing", "venue", "tutor"]


def begin(project, size):
    """Freezes a machine that is right about three times in four, and returns its codes."""
    rng = random.Random(0)
    guesses = {
        row: project.gold[row] if rng.random() < 0.6 else rng.choice(NAMES)
        for row in validation.draw(project.store, size)
    }
    frozen = [(row, [project.codebook.named(name).id]) for row, name in guesses.items()]
    validation.start(project.store, project.coder, frozen)
    project.sitting.requeue()
    return guesses


def code(project, count):
    for _ in range(count):
        row = project.next_segment().row
        project.label(row, project.gold[row])


def last(project):
    return validation.attempts(project.ledger)[-1]


def test_the_figures_match_scikit_learn_and_statsmodels(make_project):
    project = make_project(coded=10)
    guesses = begin(project, 60)
    code(project, 60)
    attempt, gold, guessed = last(project), [project.gold[r] for r in guesses], [*guesses.values()]
    found, right = attempt.figures, np.sum(np.array(gold) == guessed)
    assert (attempt.trained_on, attempt.coded, attempt.finished) == (10, 60, True)
    assert found.accuracy.value == pytest.approx(right / 60)
    oracle = proportion_confint(right, 60, method="wilson")
    assert (found.accuracy.low, found.accuracy.high) == pytest.approx(oracle)
    assert found.kappa.value == pytest.approx(cohen_kappa_score(gold, guessed))
    precision, recall, _, _ = precision_recall_fscore_support(gold, guessed, labels=NAMES)
    assert [code.precision.value for code in found.by_code] == pytest.approx(precision)
    assert [code.recall.value for code in found.by_code] == pytest.approx(recall)
    assert np.array_equal(found.confusion, confusion_matrix(gold, guessed, labels=NAMES))


def test_no_figure_is_shown_before_the_end(make_project):
    project = make_project()
    begin(project, 10)
    code(project, 9)
    assert (last(project).waiting, last(project).figures) == (1, None)
    project.skip(project.next_segment().row)
    assert (last(project).skipped, last(project).figures.segments) == (1, 9)


def test_every_attempt_stays_on_record_with_a_sample_of_its_own(make_project):
    project = make_project(coded=5)
    first = begin(project, 20)
    code(project, 3)
    second = begin(project, 20)
    while project.undo():
        pass
    assert len(first.keys() & second.keys()) < 8
    found = validation.attempts(project.ledger)
    assert [(attempt.number, attempt.replaced) for attempt in found] == [(1, True), (2, False)]


def test_second_thoughts_do_not_improve_the_result(make_project):
    project = make_project()
    guesses = begin(project, 20)
    code(project, 20)
    before = last(project).figures
    for row, name in guesses.items():
        project.label(row, name)
    assert last(project).figures == before
    assert before.accuracy.value < 1


def test_labels_that_were_not_blind_are_left_out(make_project):
    project = make_project()
    rows = list(begin(project, 6))
    project.label_all(rows[:2], "venue")
    project.sitting.hinted(rows[2])
    code(project, 4)
    assert (last(project).not_blind, last(project).figures.segments) == (3, 3)


def test_the_sample_is_drawn_from_what_is_left(make_project):
    project = make_project(size=30, coded=20)
    project.skip(project.next_segment().row)
    rows = validation.draw(project.store, 100)
    assert sorted(rows) == project.snapshot().uncoded(project.corpus).tolist()
    with pytest.raises(CodeLearnerError, match="nothing to validate"):
        validation.start(project.store, project.coder, [])


@pytest.mark.parametrize(("accuracy", "target"), [(0.92, 0.85), (0.88, 0.8), (0.7, 0.6)])
def test_the_size_confirms_the_target_as_often_as_it_promises(accuracy, target):
    sizing = validation.size_for(Estimate(accuracy, 0, 1), target, 5000)
    right = np.arange(sizing.size + 1)
    low, _ = proportion_confint(right, sizing.size, method="wilson")
    assert 0.77 < binom.pmf(right[low >= target], sizing.size, accuracy).sum() < 0.87
    assert "confirm the target" in sizing.reason


def test_a_target_too_close_to_confirm_gets_a_sample_for_five_points():
    sizing = validation.size_for(Estimate(0.81, 0, 1), 0.8, 5000)
    assert (sizing.size, "too coarse" in sizing.reason) == (240, True)
    assert validation.size_for(None, None, 5000).size == 390
    assert validation.size_for(None, None, 50).size == 50
