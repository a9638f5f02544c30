"""A report's blocks as terminal text: for `report`, and for the app's screens of results."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from codelearner.core.results.agreement import CoderAgreement
from codelearner.core.results.agreement_blocks import agreement_blocks, attempt_blocks
from codelearner.core.results.blocks import Block, Grid, Heading, Picture
from codelearner.core.results.validation import Attempt
from codelearner.tui.display import shown

_GAP = 2
_NARROWEST_WRAP = 14


def attempts_text(attempts: Sequence[Attempt], width: int) -> list[Text]:
    return blocks_text(attempt_blocks(attempts), width)


def agreement_text(agreement: CoderAgreement | None, width: int) -> list[Text]:
    return blocks_text(agreement_blocks(agreement), width)


def blocks_text(blocks: Iterable[Block], width: int) -> list[Text]:
    """No line is wider than `width`, and nothing is cut off. Pictures are left out."""
    console, drawn = Console(width=width, height=1), list[Text]()
    for block in blocks:
        if not isinstance(block, Picture):
            lines = [
                Text.assemble(*((piece.text, piece.style or "") for piece in line))
                for line in console.render_lines(_renderable(block, width), pad=False)
            ]
            for line in lines:
                line.rstrip()
            drawn += [Text(), *lines]
    return drawn[1:]


def _renderable(block: Heading | Grid | str, width: int) -> RenderableType:
    match block:
        case Heading(text, level):
            return Text(shown(text, one_line=True), "bold underline" if level < 3 else "bold")
        case Grid():
            return _table(block, width)
    return Text(shown(block))


def _table(grid: Grid, width: int) -> RenderableType:
    """Names, prose and headers wrap if they must; a figure never does."""
    header, *rows = ([shown(c, one_line=True) for c in row] for row in (grid.columns, *grid.rows))
    titles, wanted, widths = header or [""] * len(rows[0]), [], []
    for index, (title, *cells) in enumerate(zip(titles, *rows, strict=True)):
        longest = max(map(cell_len, cells), default=0)
        least = longest if index and grid.numeric else min(longest, _NARROWEST_WRAP)
        wanted.append(max(longest, cell_len(title), 1))
        widths.append(max([least, 1, *map(cell_len, title.split())]))
    spare = width - sum(widths) - _GAP * (len(widths) - 1)
    if spare < 0 and len(widths) > 2:
        return Group(
            _table(_part(grid, slice(1, -1)), width),
            "",
            _table(_part(grid, slice(-1, None)), width),
        )
    if spare < 0:
        lines = (line for name, cell in [titles, *rows] if name for line in (name, f"  {cell}"))
        return Text("\n".join(lines))
    table = Table(box=None, show_header=bool(header), padding=0)
    for index, title in enumerate(titles):
        extra = min(spare, wanted[index] - widths[index])
        spare -= extra
        if index:
            table.add_column(width=_GAP)
        table.add_column(
            Text(title),
            justify="right" if index and grid.numeric else "left",
            overflow="fold",
            width=widths[index] + extra,
        )
    for row in rows:
        table.add_row(*[part for cell in row for part in ("", Text(cell))][1:])
    return table


def _part(grid: Grid, columns: slice) -> Grid:
    """Some columns of a table that is too wide, beside its first."""
    header, *rows = ([row[0], *row[columns]] for row in (grid.columns, *grid.rows))
    return Grid(header, rows, grid.numeric)
