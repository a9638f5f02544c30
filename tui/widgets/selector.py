"""One of a few values, changed with Left and Right."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from rich.text import Text

from codelearner.tui import lines

T = TypeVar("T")


class Selector(Generic[T]):
    def __init__(self, names: Mapping[T, str], value: T) -> None:
        self._names, self.value = names, value

    @property
    def text(self) -> str:
        return self._names[self.value]

    def press(self, key: str) -> None:
        values, step = list(self._names), {"right": 1, " ": 1, "left": -1}.get(key, 0)
        self.value = values[(values.index(self.value) + step) % len(values)]

    def draw(self, width: int) -> Text:
        name = lines.line(self.text, "reverse", width - 4)
        return Text.assemble(name, (" < >", lines.KEY))
