"""A page to read: the help, the forecast, or figures that come with something to do."""

from collections.abc import Callable

from rich.text import Text

from codelearner.tui.stack import Screen, Stack
from codelearner.tui.widgets.scroller import Scroller

Keys = dict[str, tuple[str, Callable[[], None]]]
"""For each key, what it is called and what it does."""


class Page(Screen):
    def __init__(
        self,
        stack: Stack,
        content: Callable[[int, int], list[Text]],
        opener: str,
        keys: Keys | None = None,
    ) -> None:
        """The key that opened the page closes it too."""
        super().__init__(stack)
        self._content, self._opener, self._keys = content, opener, keys or {}
        self._scroller = Scroller()

    def draw(self, width: int, height: int) -> list[Text]:
        return self._scroller.draw(self._content(width, height), height)

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints(), *((key.title(), name) for key, (name, _) in self._keys.items())]

    def press(self, key: str) -> None:
        if key in self._keys:
            self._keys[key][1]()
        elif key in (self._opener, "q"):
            self.close()
        elif not self._scroller.press("pagedown" if key == " " else key):
            super().press(key)
