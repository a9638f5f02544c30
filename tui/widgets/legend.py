"""The codes and their keys."""

from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from codelearner.core.store.codebook import Code
from codelearner.tui import lines

_NAME_WIDTHS = (60, 34, 22, 16, 12)


@lru_cache(16)
def legend(codes: tuple[Code, ...], chosen: tuple[Code, ...], width: int, most: int) -> list[Text]:
    """Names are shortened only as far as it takes to fit them on `most` lines."""
    if not codes:
        return [lines.line("No codes yet: press + to add the first.", "yellow", width)]
    keyed = [code for code in codes if code.key]
    how = "type a name" if letters_search(codes) else "Tab"
    for name_width in _NAME_WIDTHS:
        items = [_item(code, code in chosen, min(name_width, width - 2)) for code in keyed]
        if len(lines.packed(items, width)) < most + (len(keyed) == len(codes)):
            break
    for count in range(len(items), -1, -1):
        rest = len(codes) - count
        more = [Text.assemble((how, lines.KEY), f" for {rest} more")] if rest else []
        drawn = lines.packed(items[:count] + more, width)
        if len(drawn) <= most:
            break
    return drawn


def letters_search(codes: Sequence[Code]) -> bool:
    """In a scheme too large for a key each, a letter starts a search by name."""
    return not all(code.key for code in codes) and not any(code.key.isalpha() for code in codes)


def _item(code: Code, is_chosen: bool, width: int) -> Text:
    name = lines.line(code.name, "reverse" if is_chosen else "", width)
    return Text.assemble((code.key, lines.KEY), " ", name)
