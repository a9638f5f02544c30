import random

import pytest

from codelearner.core import Project


@pytest.mark.parametrize("seed", range(8))
def test_codes_given_at_random_to_one_text_score_as_a_coin_would(tmp_path, write_csv, seed):
    source, rng = write_csv([["text"], *[["fine"]] * 400]), random.Random(seed)
    project = Project.create(tmp_path / "p", source, codes=["a", "b"], encoder="off")
    for code in rng.sample(["a", "b"] * 100, 200):
        project.label(project.next_segment().row, code)
    accuracy = project.retrain().accuracy
    assert accuracy.low < 0.5 < accuracy.high
    assert accuracy.value < 0.62


def test_a_new_code_holds_back_the_verdict_for_thirty_checks(make_project):
    project = make_project(size=600, coded=150)
    before = project.retrain()
    assert before.plan(0.55, 400).verdict == "stop"
    project.add_code("admin")
    after = project.retrain()
    assert after.accuracy.low < before.accuracy.low - 0.1
    assert after.accuracy.high == pytest.approx(before.accuracy.high, abs=0.02)
    plan = after.plan(0.55, 400)
    assert (plan.verdict, plan.wait) == ("too early", 30)
    assert Project.open(project.store.folder).status().plan(0.55, 400) == plan
    for _ in range(30):
        row = project.next_segment().row
        project.label(row, project.gold[row])
    assert project.retrain().plan(0.55, 400).verdict == "stop"


def test_a_slip_among_more_labels_than_are_held_out_is_named(make_project, monkeypatch):
    monkeypatch.setattr("codelearner.core.learn.auto.LARGEST_BASIS", 50)
    project = make_project(coded=200)
    training, decisions = project.trained(), project.ledger.decisions
    held_out = training.machine.snapshot.rows[training.machine.evidence.positions]
    slips = training.slips()
    assert slips.keys() - set(held_out.tolist())
    assert all(len(ids) == 1 and ids != decisions[row].codes for row, ids in slips.items())
