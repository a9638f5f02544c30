"""The marks that an export carries, so that writing one and reading it back agree."""

import re
from collections.abc import Sequence

from codelearner.core.names import folded

HUMAN, MACHINE = "human", "machine"
CODE_COLUMNS = ("code", "code_source", "code_confidence")

# Leading apostrophes are guarded too, or taking the guard off could not tell whose they were.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][+-]?\d+)?%?", re.ASCII)


def guarded(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and guarded(cell[1:]) == cell else cell


def free_suffix(columns: Sequence[str]) -> str:
    """What the added columns end with, so that they differ from these: nothing, _2, _3..."""
    taken, number, suffix = set(map(folded, columns)), 1, ""
    while any(name + suffix in taken for name in CODE_COLUMNS):
        number += 1
        suffix = f"_{number}"
    return suffix


def code_sources(columns: Sequence[str]) -> dict[int, int]:
    """For each code column that an export added, the column that says who gave its codes."""
    places = {folded(name): place for place, name in enumerate(columns)}
    return {
        place: places[f"code_source{found[1]}"]
        for name, place in places.items()
        if (found := re.fullmatch(r"code(_\d+|)", name)) and f"code_source{found[1]}" in places
    }


def indicator_prefix(code_column: str) -> str:
    """What comes before a code's name in the name of its 0/1 column."""
    return f"{code_column}."
