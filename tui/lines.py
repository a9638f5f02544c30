"""Screens are lists of lines. These make them from users' text, which is never read as markup."""

from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from codelearner.tui.display import shown

KEY = "bold cyan"
_CONSOLE = Console()


def line(text: str, style: str = "", width: int = 500) -> Text:
    """One line, cut short with dots if it is wider than `width`."""
    made = Text(shown(text[: 8 * max(width, 1)], one_line=True), style)
    if made.cell_len > width:
        made.truncate(max(0, width - 3))
        made.rstrip()
        made.append("..."[: max(0, width)])
    return made


def wrapped(text: str, width: int, style: str = "", most: int | None = None) -> list[Text]:
    width = max(2, width)
    text = shown(text if most is None else text[: 4 * width * (most + 1)])
    if "\n" not in text and cell_len(text) <= width:
        return [Text(text, style)]
    made = [Text(part.plain.rstrip(), style) for part in Text(text).wrap(_CONSOLE, width)]
    if most is not None and len(made) > most:
        made[most - 1 :] = [line(f"{made[most - 1].plain} {made[most].plain} ...", style, width)]
    return made


def packed(items: Iterable[Text], width: int, gap: int = 2) -> list[Text]:
    """Items side by side, on as many lines as they need."""
    rows: list[list[Text]] = []
    used = width
    for item in items:
        if used + gap + item.cell_len > width:
            rows.append([])
            used = -gap
        rows[-1].append(item)
        used += gap + item.cell_len
    return [Text(" " * gap).join(row) for row in rows]


@lru_cache(8)
def hints(keys: tuple[tuple[str, str], ...], width: int) -> Text:
    """As many as fit on one line."""
    items = (Text.assemble((key, KEY), " ", (shown(does), "dim")) for key, does in keys)
    return next(iter(packed(items, width)), Text())


def indented(lines: Iterable[Text], by: int = 2) -> list[Text]:
    return [Text.assemble(" " * by, line) for line in lines]


def filled(lines: list[Text], height: int) -> list[Text]:
    """Exactly `height` lines."""
    return lines[: max(0, height)] + [Text()] * (height - len(lines))
