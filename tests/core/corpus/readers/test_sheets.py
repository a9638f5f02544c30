import io
from datetime import date, datetime
from zipfile import ZipFile

import pytest
import xlsxwriter

from codelearner.core.corpus import limits
from codelearner.core.errors import CodeLearnerError

ANSWERS = [["id", "answer"], *([str(n), f"answer {n}"] for n in range(8))]


def workbook(corner=(0, 0), **sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return data.getvalue()


def test_cells_read_as_they_show(read_file):
    cells = {
        17: "17",
        0.1 + 0.2: "0.3",
        0.00001: "0.00001",
        1e18: "1000000000000000000",
        "007": "007",
        "NA": "NA",
        True: "TRUE",
        date(2024, 1, 31): "2024-01-31",
        datetime(2024, 1, 31, 9, 30): "2024-01-31 09:30:00",
    }
    data = workbook(Data=[["cell"], *([cell] for cell in cells)])
    assert [cell for (cell,) in read_file(data, "a.xlsx")[1:]] == list(cells.values())


def test_a_table_away_from_the_corner_under_a_title(read_file):
    data = workbook((2, 1), Data=[["Course survey"], [], *ANSWERS])
    assert read_file(data, "a.XLSX") == read_file(data, "a.xlsx", header_row=5) == ANSWERS


def test_choosing_a_sheet(read_file):
    notes, codes = [["Exported today"]], [["code", "meaning"], ["a", "b"]]
    assert read_file(workbook(Notes=notes, Data=ANSWERS, Empty=[]), "a.xlsx") == ANSWERS
    data = workbook(Codes=codes, Data=ANSWERS)
    for choice in ({"text": "answer"}, {"sheet": "data"}, {"sheet": "2"}):
        assert read_file(data, "a.xlsx", **choice) == ANSWERS
    for choice in ({}, {"sheet": "Other"}):
        with pytest.raises(CodeLearnerError, match="--sheet one of 'Codes', 'Data'"):
            read_file(data, "a.xlsx", **choice)


def test_ods(read_file):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in ANSWERS
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with ZipFile(data, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert read_file(data.getvalue(), "a.ods") == ANSWERS


@pytest.mark.parametrize(
    "data", [b"id,text\n1,a\n", workbook(Data=ANSWERS)[:900]], ids=["csv", "cut"]
)
def test_a_damaged_workbook(read_file, data):
    with pytest.raises(CodeLearnerError, match="damaged"):
        read_file(data, "a.xlsx")


def test_limits(read_file, monkeypatch):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        sheet.write(10_000, 16_000, "stray")
    with pytest.raises(CodeLearnerError, match="stray cell"):
        read_file(data.getvalue(), "a.xlsx")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(CodeLearnerError, match="unpacks to more"):
        read_file(workbook(Data=ANSWERS), "a.xlsx")
