"""Prose and tables, fitted to a width."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells
from rich.text import Text

_GAP = "  "


def wrapped(prose: str, width: int, style: str = "", indent: str = "") -> list[Text]:
    """Lines of at most `width` cells. A range such as 150-900 is kept in one piece."""
    lines = textwrap.wrap(prose, max(width - len(indent), 1), break_on_hyphens=False)
    return [Text(part, style) for line in lines for part in chop_cells(indent + line, width)]


def table(rows: Sequence[Sequence[str]], width: int) -> list[Text]:
    """Right-aligned under a heading row. A column that does not fit is left out whole."""
    lines = [""] * len(rows)
    for column in zip(*rows, strict=True):
        size, gap = max(map(cell_len, column)), _GAP * bool(lines[0])
        if size and cell_len(lines[0]) + len(gap) + size <= width:
            lines = [
                line + gap + " " * (size - cell_len(cell)) + cell
                for line, cell in zip(lines, column, strict=True)
            ]
    return [Text(line.rstrip(), "" if index else "bold") for index, line in enumerate(lines)]
