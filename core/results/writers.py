"""A table out, in the format that the file's extension names, whole or not at all."""

import csv
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import Raw

from codelearner.core import json_bytes
from codelearner.core.corpus.exported import guarded
from codelearner.core.disk import whole_file
from codelearner.core.errors import CodeLearnerError

FORMATS = (".csv", ".tsv", ".xlsx", ".jsonl")
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767


@dataclass(frozen=True)
class Output:
    columns: Sequence[str]
    rows: Iterable[list[str]]
    numeric: Collection[int] = ()
    """The columns to write as numbers, where the format has them. All others are text."""


def check_size(path: Path, rows: int) -> None:
    """To be called before the long work of making the rows."""
    if path.suffix.lower() == ".xlsx" and rows >= _EXCEL_ROWS:
        raise CodeLearnerError(f"An Excel sheet cannot hold {rows:,} rows: write a .csv file.")


def write_table(path: Path, output: Output, exact: bool = False) -> None:
    """With `exact`, CSV and TSV are for programs: no byte-order mark, no guard against formulas."""
    suffix = path.suffix.lower()
    with whole_file(path.resolve()) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, output)
        elif suffix == ".jsonl":
            _write_json_lines(draft, output)
        else:
            _write_delimited(draft, output, "\t" if suffix == ".tsv" else ",", exact)


def _write_delimited(path: Path, output: Output, separator: str, exact: bool) -> None:
    # Excel takes a file for UTF-8 only if it has the byte-order mark.
    with path.open("w", encoding="utf-8" if exact else "utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        for rows in ([output.columns], output.rows):
            safe = ([cell and guarded(cell) for cell in row] for row in rows)
            writer.writerows(rows if exact else safe)


def _write_json_lines(path: Path, output: Output) -> None:
    numeric = [output.columns[place] for place in output.numeric]
    with path.open("wb") as file:
        for row in output.rows:
            record: dict[str, Any] = dict(zip(output.columns, row, strict=True))
            for name in numeric:
                record[name] = Raw(record[name] or "null")
            file.write(json_bytes.compact(record) + b"\n")


def _write_workbook(path: Path, output: Output) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    if len(output.columns) > _EXCEL_COLUMNS:
        raise CodeLearnerError("An Excel sheet cannot hold that many columns: write a .csv file.")
    numeric = set(output.numeric)
    # The library keeps the cells in temporary files, which a failure must not leave behind.
    with TemporaryDirectory(prefix="codelearner-") as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(path, options)
        sheet = book.add_worksheet("coded")
        sheet.freeze_panes(1, 0)
        for place, name in enumerate(output.columns):
            _write_text(sheet, 0, place, name)
        for number, row in enumerate(output.rows, 1):
            for place, cell in enumerate(row):
                if cell and place in numeric:
                    sheet.write_number(number, place, float(cell))
                elif cell:
                    _write_text(sheet, number, place, cell)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if len(text) > _EXCEL_CHARACTERS:
        raise CodeLearnerError(
            f"Row {row:,} has a cell of {len(text):,} characters, and Excel would cut it at "
            f"{_EXCEL_CHARACTERS:,}: write a .csv or .jsonl file."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # In one piece, the library would take this for its own markup and write it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
