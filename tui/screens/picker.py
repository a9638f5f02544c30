"""Type to filter, and pick: for codes, commands and columns."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from rich.text import Text

from codelearner.core.names import folded
from codelearner.core.store.codebook import Code
from codelearner.tui import lines
from codelearner.tui.stack import Screen, Stack
from codelearner.tui.widgets.field import Field
from codelearner.tui.widgets.listing import Listing

_NUMBERS = "123456789"
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Choice:
    name: str
    pick: Callable[[], None]
    detail: str = ""

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(folded(self.name))


def code_choices(codes: Iterable[Code], pick: Callable[[Code], None]) -> list[Choice]:
    return [Choice(code.name, partial(pick, code), code.definition) for code in codes]


def matching(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """The closest first. The order never depends on the model, so fingers can learn it."""
    query, terms = folded(typed), _WORD.findall(folded(typed))
    if not query:
        return list(choices)

    def closeness(choice: Choice) -> list[bool]:
        name, initials = folded(choice.name), "".join(word[0] for word in choice.words)
        return [
            name == query,
            len(query) > 1 and initials == query,
            name.startswith(query),
            bool(terms) and all(any(w.startswith(term) for w in choice.words) for term in terms),
            initials.startswith(query),
            all(term in name for term in terms or [query]),
        ]

    scored = [(tests.index(True), c) for c in choices if True in (tests := closeness(c))]
    return [choice for _, choice in sorted(scored, key=lambda pair: pair[0])]


class Picker(Screen):
    def __init__(self, stack: Stack, title: str, choices: Sequence[Choice], typed: str = ""):
        super().__init__(stack)
        self._title, self._choices, self._field = title, choices, Field(typed)
        self._filter()

    def draw(self, width: int, height: int) -> list[Text]:
        def describe(index: int, choice: Choice) -> Text:
            number = _NUMBERS[index : index + 1] if self._digits_pick else ""
            name = lines.line(choice.name, width=width - 4)
            detail = lines.line(choice.detail, "dim", width - 6 - name.cell_len)
            return Text.assemble((f"{number:1} ", lines.KEY), name, "  ", detail)

        rows = max(1, min(len(_NUMBERS), len(self._choices), height // 2 - 1))
        title = lines.line(self._title, lines.KEY, 2 * width // 3)
        own = [Text.assemble(title, " > ", self._field.draw(width - title.cell_len - 3))]
        own += lines.filled(self._matches.draw(rows, describe) or [Text("  no match", "dim")], rows)
        room = max(0, height - len(own))
        return lines.filled(self.below.draw(width, room), room) + own

    def hints(self) -> list[tuple[str, str]]:
        digits = [("1-9", "pick")] if self._digits_pick else []
        return [("type", "to filter"), *digits, ("Enter", "pick the marked one"), ("Esc", "cancel")]

    def press(self, key: str) -> None:
        if key == "enter":
            self._pick(self._matches.current)
        elif key in set(_NUMBERS) and self._digits_pick:
            self._pick(next(iter(self._matches.all()[int(key) - 1 :]), None))
        elif self._field.press(key):
            self._filter()
        elif not self._matches.press(key):
            super().press(key)

    def paste(self, text: str) -> None:
        self._field.insert(text)
        self._filter()

    def _filter(self) -> None:
        found = matching(self._choices, self._field.text)
        self._matches = Listing(found)
        # Where names have digits in them, as in many coding frames, digits go on filtering.
        self._digits_pick = not any(re.search("[0-9]", choice.name) for choice in found)

    def _pick(self, choice: Choice | None) -> None:
        if choice:
            self.close()
            choice.pick()
