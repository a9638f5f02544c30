from statistics import fmean

import numpy as np
import pytest

from codelearner.core import status_cache
from codelearner.core.forecast.vouching import vouching


def code(project, count, label=None):
    for _ in range(count):
        row = project.next_segment().row
        project.label(row, label(row) if label else project.gold[row])


def vouching_checks(snapshot):
    return vouching(snapshot, np.arange(len(snapshot.rows))).checks


def truth(project):
    codes = project.machine_codes()
    return fmean(2 * (project.gold[row] in c) / (1 + len(c)) for row, c in codes.items())


def test_there_is_an_estimate_from_thirty_checks_on(make_project):
    project = make_project()
    assert project.retrain().plan().wait == 30
    code(project, 29)
    early = project.retrain()
    assert early.accuracy is early.accuracy_at(100) is early.log_inverse(100) is None
    code(project, 1)
    status = project.retrain()
    assert status.accuracy.low < status.accuracy.value < status.accuracy.high
    assert 0 <= status.log_inverse(100) <= 1


@pytest.mark.parametrize(
    "options",
    [{}, {"order": "uncertainty"}, {"order": "file", "learner": "bmc-w1"}, {"multi": True}],
)
def test_the_estimate_is_near_the_truth_and_survives_saving(make_project, options):
    project = make_project(size=800, **options)
    for _ in range(4):
        code(project, 50)
        status = project.retrain()
    wide = status.accuracy_at(status.coded, 0.999)
    assert wide.low <= truth(project) <= wide.high
    assert status.curve[-1] == (200, pytest.approx(status.accuracy.value, abs=0.05))
    assert status_cache.load(project.store.folder) == status
    assert project.retrain() == status


@pytest.mark.parametrize("codes", [["timing"], ["timing", "venue"]])
def test_one_code_seen_gives_an_estimate_but_never_stop(make_project, codes):
    project = make_project(codes=codes)
    code(project, 100, lambda row: "timing")
    status = project.retrain()
    assert status.accuracy.value > 0.9
    assert status.plan(0.5).verdict == "continue"
    assert status.kappa.value == pytest.approx(0, abs=0.01)


def test_labels_that_all_say_none_of_these_never_earn_stop(make_project):
    project = make_project(multi=True)
    for _ in range(60):
        project.label(project.next_segment().row)
    status = project.retrain()
    assert status.commonest == "none of these"
    assert status.plan(0.5).verdict == "continue"


def test_a_finished_corpus_is_judged_on_its_checks(make_project):
    project = make_project(size=150, coded=150)
    status = project.retrain()
    assert status.accuracy.value == pytest.approx(status.curve[-1][1], abs=0.03)
    assert status.accuracy_at(1000) == status.accuracy
    assert [status.plan(target).verdict for target in (0.5, 0.99)] == ["stop", "abandon"]
    assert status.plan().reason.startswith("Nothing is left to code")


def test_with_every_code_retired_there_is_nothing_to_estimate(make_project):
    project = make_project(coded=40)
    for name in set(project.gold):
        project.retire_code(name)
    assert project.retrain().plan().verdict == "too early"


def test_searched_labels_do_not_vouch(make_project):
    project = make_project()
    project.label_all([row for row in range(300) if project.gold[row] == "venue"], "venue")
    assert project.retrain().accuracy is None


def test_checks_in_the_part_of_the_file_that_has_been_read_stop_vouching(make_project):
    snapshot = make_project(size=600, coded=320, order="file").snapshot()
    checks = vouching_checks(snapshot)
    assert 30 <= checks.sum() < snapshot.checks.sum()
    assert snapshot.rows[checks].min() > snapshot.rows[~snapshot.checks].max()


def test_checks_from_before_a_late_code_stop_vouching(make_project):
    project = make_project(codes=["timing", "venue"])
    code(project, 100, lambda row: project.gold[row].replace("tutor", "timing"))
    assert vouching_checks(project.snapshot()).all()
    project.add_code("tutor")
    code(project, 80)
    checks = vouching_checks(project.snapshot())
    assert not checks[:100].any()
    assert checks[120:].all()
