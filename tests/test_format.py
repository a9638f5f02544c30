"""Each project in fixtures/ was saved in its format version, and must always open whole."""

import shutil
from pathlib import Path

import pytest

from codelearner.core import Project
from codelearner.core.results.agreement import overlap
from codelearner.core.results.validation import attempts

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def project(tmp_path):
    return Project.open(shutil.copytree(FIXTURES / "format-1", tmp_path / "project"))


def test_format_1_exports_as_it_did(project, tmp_path):
    project.export(tmp_path / "out.csv", human_only=True, exact=True)
    assert (tmp_path / "out.csv").read_text() == (FIXTURES / "format-1.csv").read_text()


def test_format_1_keeps_all_that_an_export_does_not_show(project):
    assert (project.damage, project.coder, project.settings.target) == (None, "first", 0.7)
    assert [(depth, code.name, code.key) for depth, code in project.codebook.outline()] == [
        (0, "timing", "1"),
        (0, "venue", "2"),
        (1, "food", "4"),
        (0, "trainer", "3"),
        (1, "manner", "6"),
        (1, "knowledge", "7"),
    ]
    assert project.codebook.named("timing").definition == "How long things took."
    assert (project.ledger.skipped, project.ledger.to_recode) == ([5], [4])
    assert sorted(overlap(project.ledger)) == [0, 2]
    assert [attempt.finished for attempt in attempts(project.ledger)] == [True]
    assert (project.corpus.segment(2).before, list(project.corpus.search("CAFÉ"))) == (0, [3])


def test_format_1_can_be_worked_on(project):
    project.label(project.next_segment().row, "manner")
    assert project.retrain().coded == 6
    while project.undo():
        pass
    assert project.labels() == {0: ("venue",), 2: ("venue",)}
