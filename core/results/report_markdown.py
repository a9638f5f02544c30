"""A report as Markdown, with pipe tables."""

import re
from collections.abc import Iterable, Sequence

from codelearner.core.results.blocks import Block, Grid, Heading, Picture, printable

# Marks that CommonMark, GitHub or Pandoc act on, what they would turn into a link or an emoji,
# and the openings of a list.
_ACTIVE = re.compile(r"[\\`*_\[\]{}<>&|~^$#@!]|:(?=\S)|(?<=www)\.|^[-+=]", re.I)
_NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")


def markdown(blocks: Iterable[Block]) -> str:
    parts = [_block(block) for block in blocks if not isinstance(block, Picture)]
    return "\n\n".join(parts) + "\n"


def _block(block: Heading | Grid | str) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Grid(columns, rows, numeric):
            header = columns or ("Item", "Value")
            rule = "|---|" + ("--:|" if numeric else "---|") * (len(header) - 1)
            return "\n".join([_row(header), rule, *map(_row, rows)])
    return _escaped(block)


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", printable(text)))
