"""Workbooks: xlsx, xls and ods."""

import io
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from codelearner.core.corpus import limits
from codelearner.core.corpus.columns import listed, matches
from codelearner.core.corpus.readers.grid import Grid, tabulate
from codelearner.core.corpus.readers.header import SAMPLE_ROWS, find_header
from codelearner.core.corpus.readers.opening import check_archive, read_bytes, unreadable
from codelearner.core.corpus.table import Reading, Table
from codelearner.core.errors import CodeLearnerError

_NOTES_ROWS = 10


def read_workbook(path: Path, reading: Reading) -> Table:
    data = read_bytes(path)
    if data.startswith(b"PK"):
        check_archive(path, data, limits.UNPACKED_BYTES)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = _wanted(path, book, reading.sheet)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except CalamineError as error:
        if "limit" in str(error):
            raise CodeLearnerError(
                f"A sheet of {path} spans more than the limit of {limits.SHEET_CELLS:,} cells: "
                "delete any stray cell far from the table, or save it as CSV."
            ) from error
        raise unreadable(path) from error
    sheets = [sheet for sheet in sheets if sheet.start is not None]
    if not sheets:
        raise CodeLearnerError(f"{path} has nothing in its sheet: check the file, and any --sheet.")
    sheet = _likeliest(path, sheets, reading)
    others = listed((other.name for other in sheets if other is not sheet), 5)
    facts = {"sheet": sheet.name, "other sheets": others} if others else {"sheet": sheet.name}
    return tabulate(Grid(path, partial(_rows, sheet), facts), reading)


def _likeliest(path: Path, sheets: list[CalamineSheet], reading: Reading) -> CalamineSheet:
    """The only sheet with the text column, or the only one that is more than a few notes."""
    headers = (find_header(list(islice(_rows(sheet), SAMPLE_ROWS)), reading) for sheet in sheets)
    sheets = [s for s, h in zip(sheets, headers, strict=True) if h.has(reading.text)] or sheets
    if not reading.text:
        most = min(_NOTES_ROWS, max(sheet.height for sheet in sheets) / 2)
        sheets = [sheet for sheet in sheets if sheet.width > 1 or sheet.height > most]
    if sheets[1:]:
        names = listed(sheet.name for sheet in sheets)
        raise CodeLearnerError(f"{path} has several sheets: give --sheet one of {names}.")
    return sheets[0]


def _wanted(path: Path, book: CalamineWorkbook, name: str | None) -> list[str]:
    """The sheet with that name or number, or else all that the user can see."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if name is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    if found := matches(names, name) or matches(numbers, name):
        return [names[found[0]]]
    raise CodeLearnerError(f"{path} has no sheet {name!r}: give --sheet one of {listed(names)}.")


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    for row in sheet.iter_rows(preserve_errors=True):
        yield [cell if type(cell) is str else _as_typed(cell) for cell in row]


def _as_typed(cell: Any) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float() if cell.is_integer() and abs(cell) < 2**53:
            return str(int(cell))
        case float():
            # A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3 there.
            digits = f"{cell:.15g}"
            return f"{Decimal(digits):f}" if 1e-20 < abs(cell) < 1e25 else digits
        case datetime():
            return cell.isoformat(" ")
        case timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case CellError():
            return cell.value
    return str(cell)
