"""Workbooks: xlsx, xls and ods."""

import io
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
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
from codelearner.core.corpus.readers.header import find_header
from codelearner.core.corpus.readers.opening import archive, read_bytes, unreadable
from codelearner.core.corpus.table import Reading, Table
from codelearner.core.errors import CodeLearnerError


def read_workbook(path: Path, reading: Reading) -> Table:
    data = read_bytes(path)
    if data.startswith(b"PK"):
        archive(path, data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name) for name in _wanted(path, book, reading.sheet)]
    except CalamineError as error:
        raise unreadable(path) from error
    grids = [_grid(path, sheet) for sheet in sheets if sheet.start is not None]
    if not grids:
        raise CodeLearnerError(f"{path} has an empty sheet only: check the file, or --sheet.")
    named = [grid for grid in grids if find_header(grid.sample(reading), reading).has(reading.text)]
    grids = named or grids
    if len(grids) > 1:
        names = listed(grid.facts["sheet"] for grid in grids)
        raise CodeLearnerError(f"{path} has several sheets: give --sheet one of {names}.")
    return tabulate(grids[0], reading)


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


def _grid(path: Path, sheet: CalamineSheet) -> Grid:
    if (sheet.total_height + 1) * (sheet.total_width + 1) > limits.SHEET_CELLS:
        raise CodeLearnerError(
            f"Sheet {sheet.name!r} of {path} spans more than the limit of {limits.SHEET_CELLS:,} "
            "cells: delete any stray cell far from the table, or save it as CSV."
        )

    def rows() -> Iterator[list[str]]:
        for row in sheet.iter_rows(preserve_errors=True):
            yield [cell if type(cell) is str else _as_typed(cell) for cell in row]

    return Grid(path, rows, {"sheet": sheet.name})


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
