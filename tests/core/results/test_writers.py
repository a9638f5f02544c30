import csv
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codelearner.core.corpus.exported import CODE_COLUMNS
from codelearner.core.corpus.read import read
from codelearner.core.errors import CodeLearnerError
from codelearner.core.results.writers import FORMATS, Output, check_size, write_table

AWKWARD = [
    *("NA", "007", "1-2", "-5", "1e5", "1234567890123456789", "TRUE", "2024-01-02", "sep=;"),
    *("=1+1", "'=1+1", "''-", "'", "'-5", "@a", "\t", "\r", "\r\n", "\n", " ", '"', ",", ";"),
    *("<r>a</r>", "_x000D_", "_x005F_", "&amp;", "\0", "\ufeff", "\uffff", "http://a.example"),
]
CELLS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), max_size=3).map("".join)


@pytest.mark.parametrize(
    ("suffix", "exact"), [*((suffix, False) for suffix in FORMATS), (".csv", True), (".tsv", True)]
)
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=6))
def test_any_cell_survives_a_round_trip(tmp_path_factory, suffix, exact, pairs):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    columns = ("id", "a", "=b", *CODE_COLUMNS)
    pairs = [*pairs, *zip(AWKWARD, reversed(AWKWARD), strict=True)]
    rows = [[str(n), a, b, "", "", ""] for n, (a, b) in enumerate(pairs)]
    write_table(path, Output(columns, rows), exact)
    # So many control characters in so small a file would pass for binary.
    table = read([path], encoding="utf-8" if exact else None)
    assert (table.columns, list(table.rows)) == (columns, rows)


def test_csv_guards_formulas_but_not_numbers(tmp_path):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "- a list", "＝1"]
    plain = ["-5", "+3.5", "-1,5", "-1e-3", "-20%", "a=b", "'tis", "café"]
    write_table(tmp_path / "a.csv", Output(["=x"], [[cell] for cell in formulas + plain]))
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["'=x", *(f"'{cell}" for cell in formulas), *plain]


def test_xlsx_has_no_formula_or_link(tmp_path):
    write_table(
        tmp_path / "a.xlsx", Output(["a", "b", "n"], [["=1+1", "http://a.example", "0.5"]], [2])
    )
    sheet = ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml").decode()
    assert ("<f>" in sheet, "hyperlink" in sheet, "<v>0.5</v>" in sheet) == (False, False, True)


def test_what_excel_cannot_hold_is_refused(tmp_path):
    with pytest.raises(CodeLearnerError, match="would cut it"):
        write_table(tmp_path / "a.xlsx", Output(["a"], [["x" * 40_000]]))
    with pytest.raises(CodeLearnerError, match="cannot hold"):
        check_size(tmp_path / "a.xlsx", 1_048_576)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_interrupted_write_changes_nothing(tmp_path, suffix):
    def rows():
        yield ["new"]
        raise KeyboardInterrupt

    path = tmp_path / f"a{suffix}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_table(path, Output(["a"], rows()))
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
