"""A table of figures, fitted to a width."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

_GAP = "  "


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
