"""Prose broken into lines."""

import textwrap

from rich.cells import chop_cells
from rich.text import Text


def wrapped(prose: str, width: int, style: str = "", indent: str = "") -> list[Text]:
    """Lines of at most `width` cells. A range such as 150-900 is kept in one piece."""
    lines = textwrap.wrap(prose, max(width - len(indent), 1), break_on_hyphens=False)
    return [Text(part, style) for line in lines for part in chop_cells(indent + line, width)]
