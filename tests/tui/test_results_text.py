import pytest
from rich.cells import cell_len

from codelearner.core.results import validation
from codelearner.core.results.agreement import agreement_of
from codelearner.core.store.events import Draw
from codelearner.tui.results_text import agreement_text, attempts_text

NAMES = ["[/b]\x1b[31m", "a very long name " * 5, "\N{HIRAGANA LETTER A}" * 30]


def text_of(lines):
    return "\n".join(line.plain for line in lines)


@pytest.fixture
def project(make_project):
    """Three coders and a frozen machine, who all mostly agree."""
    project = make_project(codes=NAMES, scale=True)
    ids = [code.id for code in project.codebook.codes]
    validation.start(project.store, "ann", [(row, [ids[row % 3]]) for row in range(30)])
    for slips, coder in enumerate(["ann", "bo", "cy"], 3):
        labels = [(row, [ids[(row + (row < slips)) % 3]]) for row in range(30)]
        project.store.record(coder, "label", labels=labels, draw=Draw.OVERLAP)
    return project


@pytest.mark.parametrize("width", [30, 60, 76, 140])
def test_every_figure_stays_whole_at_any_width(project, width):
    attempts = text_of(attempts_text(validation.attempts(project.ledger), width))
    agreement = text_of(agreement_text(agreement_of(project.ledger), width))
    assert "90.0% (74.4-96.5)" in attempts
    assert "Conger's kappa" in agreement
    for text in (attempts, agreement):
        assert max(map(cell_len, text.splitlines())) <= width
        assert "[/b]\\x1b[31m" in text
        assert "\N{HORIZONTAL ELLIPSIS}" not in text


def test_an_unfinished_attempt_shows_its_progress_and_no_figure(make_project):
    project = make_project()
    validation.start(project.store, "ann", [(row, []) for row in range(5)])
    project.label(project.next_segment().row, "venue")
    text = text_of(attempts_text(validation.attempts(project.ledger), 200))
    assert "after 4 more" in text
    assert "%" not in text
