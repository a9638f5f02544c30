"""The open screens. The top one gets the keys, one at a time, each finished before the next."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from rich.text import Text

from codelearner.core.errors import CodeLearnerError, NotSavedError
from codelearner.tui import lines

Job = Coroutine[Any, Any, None]
_MESSAGE_LINES = 4


class Screen:
    """Lines to show, and what keys do. A key is its character, or a name such as "enter"."""

    def __init__(self, stack: "Stack") -> None:
        self.stack = stack

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        """Keys and what they do, for the bottom line, the least needed last."""
        return [("Esc", "back")]

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()

    def paste(self, text: str) -> None:
        self.stack.say("That paste was ignored: there is nowhere to type here.")

    def close(self) -> None:
        self.stack.screens.remove(self)

    @property
    def below(self) -> "Screen":
        return self.stack.screens[self.stack.screens.index(self) - 1]


class Stack:
    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.message, self._style = "", ""
        self._notes: dict[str, str] = {}
        self.parting: dict[str, str] = {}
        """Lines to print after the app has closed, by topic."""
        self.presses = 0
        self.on_change: Callable[[], None] = lambda: None
        self._jobs: list[Callable[[], Job]] = []
        self._run: Callable[[Job], object] | None = None

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def say(self, message: str, style: str = "yellow") -> None:
        """Shows a message until the next key."""
        self.message, self._style = message, style
        self.on_change()

    def set_note(self, topic: str, note: str) -> None:
        """News from the background. The latest shows when there is no message."""
        self._notes.pop(topic, None)
        if note:
            self._notes[topic] = note
        self.on_change()

    def press(self, key: str) -> None:
        self.message = ""
        with self.reporting():
            self.top.press(key)
        self.presses += 1

    def paste(self, text: str) -> None:
        with self.reporting():
            self.top.paste(text)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Around anything that the user asked for: a refusal becomes a message."""
        try:
            yield
        except NotSavedError as error:
            self.push(NotSaved(self, str(error)))
        except CodeLearnerError as error:
            self.say(str(error), "bold red")
        self.on_change()

    def background(self, job: Callable[[], Job]) -> None:
        """Runs a job on the event loop, though not before the first screen has been drawn."""
        if self._run:
            self._run(job())
        else:
            self._jobs.append(job)

    def start(self, run: Callable[[Job], object]) -> None:
        self._run = run
        for job in self._jobs:
            self.background(job)

    def draw(self, width: int, height: int) -> list[Text]:
        note = next(reversed(self._notes.values()), "")
        foot = lines.wrapped(
            self.message or note, width, self._style if self.message else "dim", _MESSAGE_LINES
        )
        foot.append(lines.hints(tuple(self.top.hints()), width))
        if height < 8:
            foot = foot[:1] if self.message else []
        room = max(0, height - len(foot))
        return lines.filled(self.top.draw(width, room), room) + foot


class NotSaved(Screen):
    """Stops the keys typed ahead, which were meant for later segments than the one that failed."""

    def __init__(self, stack: Stack, reason: str) -> None:
        super().__init__(stack)
        self._reason = reason

    def draw(self, width: int, height: int) -> list[Text]:
        text = f"{self._reason}\n\nAll that was saved before is safe. Keys do nothing until Esc."
        return [lines.line("NOT SAVED", "bold red"), Text(), *lines.wrapped(text, width)]
