import csv

import pytest

from codelearner.core import Project
from codelearner.core.results.validation import attempts


async def test_the_forecast_follows_the_labels_and_a_killed_trainer(app, make_project):
    project = make_project(coded=30)
    async with app(project, trainer=True) as coder:
        await coder.until(lambda: coder.desk.status)
        coder.desk.trainer.process.kill()
        await coder.press(*"1" * 10)
        await coder.until(lambda: coder.desk.status.coded == 40)
        # The trainer has fewer threads, so its sums are rounded in another order.
        afresh = Project.open(project.store.folder).retrain().accuracy
        assert vars(coder.desk.status.accuracy) == pytest.approx(vars(afresh), abs=1e-3)
        await coder.press("F")
        assert coder.desk.plan.verdict.upper() in coder.text.upper()


async def test_a_suggestion_is_accepted_recorded_and_kept_off_checks(app, make_project):
    project = make_project(coded=62)
    async with app(project, trainer=True) as coder:
        await coder.press("S")
        await coder.until(lambda: coder.desk.suggestion(coder.stack.top.serving))
        row = coder.row
        chosen = project.codebook.names(coder.desk.suggestion(coder.stack.top.serving).chosen)
        assert f"Enter {chosen[0]}" in coder.text
        await coder.press("enter")
        assert project.labels()[row] == chosen
        assert project.ledger.answers(row)[0].suggested
        assert coder.stack.top.serving.check and "Enter" not in coder.text
        await coder.press("enter")
        assert len(project.labels()) == 63


async def test_a_validation_runs_from_start_to_result(app, make_project):
    project = make_project(size=700, coded=60)
    project.retrain()
    async with app(project, trainer=True) as coder:
        await coder.press("V", "enter")
        await coder.until("validation, ")
        sample = [row for row, _ in project.ledger.validations[0].frozen]
        await coder.press(*(project.codebook.named(project.gold[row]).key for row in sample), "V")
        (attempt,) = attempts(project.ledger)
        assert (attempt.finished, attempt.coded, attempt.trained_on) == (True, len(sample), 60)
        assert "kappa" in coder.text.lower()


async def test_a_second_coder_is_blind_and_disagreements_are_settled(app, make_project):
    first = make_project()
    first.label_all([1, 2, 3], "venue")
    first.memo(1, "surely venue")
    async with app(Project.open(first.store.folder, "bo")) as coder:
        for key in "213":
            assert "coded as" not in coder.text and "surely" not in coder.text
            await coder.press(key)
        await coder.press("/")
        assert "codes blind" in coder.text
    async with app(first) as coder:
        await coder.press("A")
        assert "2 disagreements" in coder.text
        await coder.press("enter")
        assert "bo: " in coder.text
        await coder.press(" ", "1")
        assert "0 disagreements" in coder.text
    assert sorted(first.labels().values()) == [("timing",), ("venue",), ("venue",)]


async def test_export_runs_beside_the_app(app, make_project, tmp_path):
    project, out = make_project(coded=40), tmp_path / "out.csv"
    async with app(project, trainer=True) as coder:
        await coder.press("E", [str(tmp_path / "answers.csv")], "enter")
        assert "already exists" in coder.stack.message
        await coder.press("ctrl+u", [str(out)], "enter", "2")
        await coder.until(lambda: "out.csv" in coder.stack.message)
    with out.open(encoding="utf-8-sig") as file:
        sources = [row["code_source"] for row in csv.DictReader(file)]
    assert (sources.count("human"), sources.count("machine")) == (40, 260)
