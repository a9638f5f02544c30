"""A question, answered on a line under the screen that asks it."""

import os
from collections.abc import Callable
from pathlib import Path

from rich.text import Text

from codelearner.core.errors import CodeLearnerError
from codelearner.tui import lines
from codelearner.tui.stack import Screen, Stack
from codelearner.tui.widgets.field import Field


def typed_path(text: str) -> Path:
    """A path typed in the app, where no shell has expanded it."""
    if not text or "\0" in text:
        raise CodeLearnerError("That is not a path: type one, or press Esc.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)


class Prompt(Screen):
    def __init__(
        self, stack: Stack, question: str, then: Callable[[str], None], field: Field | None = None
    ) -> None:
        super().__init__(stack)
        self._question, self._then, self._field = question, then, field or Field()

    def draw(self, width: int, height: int) -> list[Text]:
        own = lines.wrapped(self._question, width, lines.KEY, 3)
        own += [Text.assemble("> ", self._field.draw(width - 2))]
        room = max(0, height - len(own))
        return lines.filled(self.below.draw(width, room), room) + own[-height:]

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "done"), ("Esc", "cancel"), ("Ctrl+U", "clear")]

    def press(self, key: str) -> None:
        if key == "enter":
            # It closes only if the answer is taken, so that a refused one can be mended.
            self._then(self._field.text.strip())
            self.close()
        elif not self._field.press(key):
            super().press(key)

    def paste(self, text: str) -> None:
        self._field.insert(text)
