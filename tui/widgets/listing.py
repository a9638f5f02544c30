"""A list with a cursor, which reads and draws only what is visible."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Generic, TypeVar

from rich.text import Text

from codelearner.tui.lines import KEY

T = TypeVar("T")


class Listing(Generic[T]):
    def __init__(self, items: Iterable[T], cursor: int = 0) -> None:
        self._source = iter(items)
        self.items: list[T] = []
        """Those read so far."""
        self.is_complete = False
        self.cursor, self._top, self._page = cursor, 0, 10

    @property
    def current(self) -> T | None:
        self._read(self.cursor + 1)
        self.cursor = max(0, min(self.cursor, len(self.items) - 1))
        return self.items[self.cursor] if self.items else None

    def all(self) -> list[T]:
        self.items += self._source
        self.is_complete = True
        return self.items

    def press(self, key: str) -> bool:
        """Whether the key was one for the list."""
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        self._read(self.cursor + self._page + 1)
        self.cursor = max(0, min(self.cursor + steps.get(key, 0), len(self.items) - 1))
        return key in steps

    def draw(self, height: int, describe: Callable[[int, T], Text]) -> list[Text]:
        self._page = max(1, height)
        self._read(self.cursor + self._page + 1)
        self.cursor = max(0, min(self.cursor, len(self.items) - 1))
        self._top = min(max(self._top, self.cursor - self._page + 1), self.cursor)
        drawn = []
        for index in range(self._top, min(self._top + height, len(self.items))):
            is_current = index == self.cursor
            line = Text.assemble(
                ("> " if is_current else "  ", KEY), describe(index, self.items[index])
            )
            line.style = "bold" if is_current else ""
            drawn.append(line)
        return drawn

    def _read(self, count: int) -> None:
        self.items += islice(self._source, max(0, count - len(self.items)))
        self.is_complete = self.is_complete or len(self.items) < count
