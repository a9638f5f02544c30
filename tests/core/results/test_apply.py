import pytest

from codelearner.core.corpus.read import read
from codelearner.core.errors import CodeLearnerError


def test_another_file_is_coded_and_the_project_is_unchanged(
    make_project, survey, write_csv, tmp_path
):
    project, pairs = make_project(coded=120), survey(100, seed=1)
    stamp = project.store.stamp()
    new = write_csv([("Answer", "code"), ("", "none"), *pairs], "new.csv")
    summary = project.apply(new, tmp_path / "out.xlsx")
    table = read([tmp_path / "out.xlsx"])
    blank, *rows = table.rows
    assert table.columns[:5] == ("Answer", "code", "code_2", "code_source_2", "code_confidence_2")
    assert blank[2:] == [""] * 7
    assert [tuple(row[:2]) for row in rows] == pairs
    assert sum(row[1] == row[2] for row in rows) > 65
    assert (summary.machine, project.store.stamp()) == (100, stamp)
    assert "not measured on this file" in summary.message


def test_refusals(make_project, write_csv, tmp_path):
    new = write_csv([("answer",), ("cold room",)], "new.csv")
    with pytest.raises(CodeLearnerError, match="no labels"):
        make_project().apply(new, tmp_path / "out.csv")
    with pytest.raises(CodeLearnerError, match="source file"):
        make_project(coded=5).apply(new, new, overwrite=True)
