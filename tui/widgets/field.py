"""One line of text being typed."""

from rich.cells import cell_len
from rich.text import Text

from codelearner.tui.display import shown

LONGEST = 10_000


class Field:
    def __init__(self, text: str = "", selected: bool = False) -> None:
        self.text, self._cursor = text, len(text)
        self._selected = selected
        """A proposed value is replaced by typing, and kept by moving into it."""

    def press(self, key: str) -> bool:
        """Whether the key was one for the field."""
        before, after = self.text[: self._cursor], self.text[self._cursor :]
        if len(key) == 1:
            self.insert(key)
            return True
        match key:
            case "backspace":
                before = "" if self._selected else before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl+u":
                before = ""
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self.text
            case "end":
                before, after = self.text, ""
            case _:
                return False
        self.text, self._cursor, self._selected = before + after, len(before), False
        return True

    def insert(self, text: str) -> None:
        if self._selected:
            self.text, self._cursor, self._selected = "", 0, False
        text = " ".join(text.splitlines())[: max(0, LONGEST - len(self.text))]
        self.text = self.text[: self._cursor] + text + self.text[self._cursor :]
        self._cursor += len(text)

    def draw(self, width: int) -> Text:
        before = shown(self.text[max(0, self._cursor - width) : self._cursor]).replace("\n", " ")
        after = shown(self.text[self._cursor : self._cursor + width]).replace("\n", " ") or " "
        while before and cell_len(before) > width - 2:
            before = before[1:]
        typed = (before, "underline" if self._selected else "")
        return Text.assemble(typed, (after[0], "reverse"), after[1:])
