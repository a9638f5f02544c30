"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from codelearner.core.corpus import limits
from codelearner.core.corpus.exported import code_sources, unguarded
from codelearner.core.corpus.readers.grid import Grid, tabulate
from codelearner.core.corpus.readers.header import SAMPLE_ROWS, extent, find_header
from codelearner.core.corpus.readers.opening import TextFile
from codelearner.core.corpus.table import Reading, Table
from codelearner.core.errors import CodeLearnerError

_NONE = "\ufdd0"
"""The separator of a one-column file: a code point that Unicode keeps out of text."""
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", _NONE: "none"}
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*\s*', re.IGNORECASE)
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


@dataclass(frozen=True)
class _Layout:
    file: TextFile
    separator: str
    skipped: int = 0
    """The lines at the top that are addressed to Excel."""
    spaced: bool = False
    """Whether a space follows each separator."""

    def rows(self, starts: list[int] | None = None) -> Iterator[list[str]]:
        """If `starts` is given, the line after each row is added to it, at some cost in speed."""
        with self.file.lines(newline="") as lines:
            reader = csv.reader(
                islice(lines, self.skipped, None),
                delimiter=self.separator,
                skipinitialspace=self.spaced,
                strict=True,
            )
            if starts is None:
                yield from reader
                return
            for row in reader:
                starts.append(self.skipped + reader.line_num + 1)
                yield row

    def checked_rows(self) -> Iterator[list[str]]:
        try:
            yield from self.rows()
        except csv.Error as error:
            cause = "a quote that is never closed, or is closed in the middle of a cell"
            if "limit" in str(error):
                cause = (
                    f"an unclosed quote, or a cell of over {limits.CELL_CHARACTERS:,} characters"
                )
            raise CodeLearnerError(
                f"Line {self.line_of(None):,} of {self.file.path} has {cause}: put quotes around "
                'the whole cell, and write a quote inside it twice ("").'
            ) from error

    def line_of(self, row: int | None) -> int:
        """The line on which a row starts or, given none, the row that cannot be read."""
        starts = [self.skipped + 1]
        with suppress(csv.Error):
            for _ in islice(self.rows(starts=starts), row):
                del starts[0]
        return starts[0]

    def has_a_row_a_line(self) -> bool:
        """Most programs write TSV, and people type lists, with no thought for quotes."""
        if self.separator not in ("\t", _NONE) or b'"' not in self.file.data:
            return False
        with self.file.lines() as lines:
            if self.separator == _NONE:
                return not any(line.count('"') % 2 for line in lines)
            return len({line.count("\t") for line in lines if not line.isspace()}) == 1

    def line_rows(self) -> Iterator[list[str]]:
        """Here a quote is punctuation, unless it encloses a whole cell in the proper way."""
        with self.file.lines() as lines:
            for line in islice(lines, self.skipped, None):
                cells = line.rstrip("\n").split(self.separator) if line != "\n" else []
                if '"' in line:
                    cells = [
                        c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in cells
                    ]
                yield cells


class _Fit(NamedTuple):
    """The evidence for a separator, weightiest first."""

    named: bool = False
    """Whether the header has the column that the user asked for."""
    is_table: float = 0
    """From 0 to 1. Reading the file as one column ranks half way."""
    mostly_even: bool = False
    nearness_to_top: int = 0
    even: float = 0
    """The share of rows that are as long as the header."""
    width: int = 0


def read_delimited(path: Path, reading: Reading) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    file = TextFile.open(path, reading.encoding)
    layout = _layout(file, reading)
    facts = {**file.facts, "separator": _SEPARATORS.get(layout.separator, layout.separator)}
    if layout.has_a_row_a_line():
        grid = Grid(path, layout.line_rows, facts)
    else:
        grid = Grid(path, layout.checked_rows, facts, layout.line_of)
    table = tabulate(grid, reading)
    # An export with exact text is plain UTF-8. Any other has the guard against formulas.
    if code_sources(table.columns) and facts["encoding"] not in ("UTF-8", "ASCII"):
        rows = (list(map(unguarded, row)) for row in table.rows)
        return replace(table, columns=tuple(map(unguarded, table.columns)), rows=rows)
    return table


def _layout(file: TextFile, reading: Reading) -> _Layout:
    with file.lines() as lines:
        first = lines.readline(100)
    if stated := _SEP_LINE.fullmatch(first):
        return _Layout(file, stated[1], skipped=1)
    if first.startswith("```"):
        raise CodeLearnerError(f"{file.path} starts with ```: delete the lines around the table.")
    fits = [_fit(_Layout(file, separator), reading) for separator in _SEPARATORS]
    return max(fits, key=lambda fit: fit[0])[1]


def _fit(layout: _Layout, reading: Reading) -> tuple[_Fit, _Layout]:
    """How well a separator explains the header and the rows under it."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(layout.rows(), SAMPLE_ROWS + (reading.header_row or 0)))
    header = find_header(rows, reading)
    width, named = len(header.names), header.has(reading.text)
    if layout.separator == _NONE:
        return _Fit(named, 0.5), layout
    top = rows[header.at] if rows[header.at :] else []
    spaced = extent(top) > 1 and all(cell[:1] == " " for cell in top[1 : extent(top)])
    if spaced and not layout.spaced:
        # A comma and a space may be mere punctuation in a file of one column.
        fit, layout = _fit(replace(layout, spaced=True), reading)
        believed = fit.named or (fit.even > 0.9 and header.height and not header.at)
        return (fit._replace(is_table=0.75) if believed else _Fit()), layout
    lengths = [len(row) for row in rows[header.at + header.height :] if extent(row)]
    even = lengths.count(width) / len(lengths) if lengths else 1
    is_table = width > 1 and (header.height > 0 or even > 0.9)
    return _Fit(named, is_table, even > 0.5, -header.at, even, width), layout
