"""Lists of segments: a search over them all, or the model's answer to a question."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from rich.text import Text

from codelearner.core.browsing import Scope, find
from codelearner.core.names import counted
from codelearner.core.store.codebook import Code
from codelearner.core.store.events import Draw
from codelearner.tui import lines
from codelearner.tui.desk import Desk
from codelearner.tui.screens.coding import Detour
from codelearner.tui.screens.picker import Choice, Picker, code_choices
from codelearner.tui.screens.prompt import Prompt
from codelearner.tui.stack import Screen
from codelearner.tui.widgets.field import Field
from codelearner.tui.widgets.listing import Listing

_PREVIEW = 4


class Segments(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stack)
        self.desk, self.project = desk, desk.project
        self.rows: Listing[int] = Listing([])
        self.words = ""
        """What was searched for, to be marked in each line."""

    def listed(self, width: int, height: int, otherwise: str) -> list[Text]:
        """The list, with more of the marked segment under it."""
        row, room = self.rows.current, max(1, height - _PREVIEW - 1)
        if row is None:
            return lines.indented(lines.wrapped(otherwise, width - 2, "dim"))
        drawn = self.rows.draw(room, lambda _, row: self._describe(row, width - 2))
        note = self.project.ledger.notes.get(row)
        memo = [lines.line(f"memo: {note.memo}", "magenta", width)] if note and note.memo else []
        text = self.project.corpus.segment(row).text.strip()
        preview = lines.wrapped(text, width, most=_PREVIEW - len(memo))
        return [*lines.filled(drawn, room), Text("-" * width, "dim"), *preview, *memo]

    def _describe(self, row: int, width: int) -> Text:
        ledger = self.project.ledger
        decision, note = ledger.decisions.get(row), ledger.notes.get(row)
        state = self.desk.codes_text(decision.codes) if decision else ""
        label = lines.line(state or "skipped" * ledger.is_skipped(row), "green", width // 3)
        marks = ("!" * note.flag + "m" * bool(note.memo)) if note else ""
        tail = Text.assemble((f" {marks}" * bool(marks), "magenta"), "  " * bool(label), label)
        room = width - tail.cell_len
        text = self.project.corpus.segment(row).text
        at = text.lower().find(self.words.lower())
        if at + len(self.words) > room - 10:
            text = "..." + text[max(0, at - room // 3) :]
        line = lines.line(text, width=room)
        line.highlight_words([self.words] if self.words else [], "yellow", case_sensitive=False)
        return Text.assemble(line, " " * (room - line.cell_len), tail)


class Browser(Segments):
    def __init__(self, desk: Desk, scope: Scope | Code = Scope.ALL) -> None:
        super().__init__(desk)
        self._field = Field()
        self._limit_to(scope)

    def draw(self, width: int, height: int) -> list[Text]:
        listed = self.listed(width, height - 2, "No segment matches.")
        scope = self._scope.name if isinstance(self._scope, Code) else self._scope
        count = f"{len(self.rows.items):,}{'' if self.rows.is_complete else '+'} found"
        where = lines.line(f"Search {scope} ({count})", lines.KEY, 2 * width // 3)
        return [
            Text.assemble(where, " > ", self._field.draw(width - where.cell_len - 3)),
            Text(),
            *listed,
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [
            *super().hints(),
            ("Enter", "code"),
            ("Tab", "filter"),
            ("Ctrl+E", "code every match"),
            ("Ctrl+L", "like this"),
        ]

    def press(self, key: str) -> None:
        row = self.rows.current
        if key == "enter" and row is not None:
            self.stack.push(Detour(self.desk, [row], Draw.SEARCH, "found by search"))
        elif key == "ctrl+l" and row is not None:
            self.stack.push(like(self.desk, row))
        elif key == "tab":
            choices = [Choice(scope, partial(self._limit_to, scope)) for scope in Scope]
            choices += code_choices(self.project.codebook.codes, self._limit_to)
            self.stack.push(Picker(self.stack, "Show", choices))
        elif key == "ctrl+e":
            choices = code_choices(self.project.codebook.active, self._offer_all)
            self.stack.push(Picker(self.stack, "Code every uncoded match as", choices))
        elif self._field.press(key):
            self._limit_to(self._scope)
        elif not self.rows.press(key):
            super().press(key)

    def paste(self, text: str) -> None:
        self._field.insert(text)
        self._limit_to(self._scope)

    def _limit_to(self, scope: Scope | Code) -> None:
        self._scope, self.words = scope, self._field.text.strip()
        self.rows = Listing(find(self.project.store, self._field.text, scope))

    def _offer_all(self, code: Code) -> None:
        rows = [row for row in self.rows.all() if row not in self.project.ledger.decisions]

        def answered(answer: str) -> None:
            if answer.lower() in ("y", "yes"):
                count = self.project.label_all(rows, code.name)
                self.desk.changed(count)
                self.stack.say(f"Coded {counted(count, 'segment')}; one undo takes it back.")

        if rows:
            question = f"Code {counted(len(rows), 'uncoded segment')} as {code.name}? (y/n)"
            self.stack.push(Prompt(self.stack, question, answered))
        else:
            self.stack.say("No match is uncoded. Enter recodes one; merging changes a whole code.")


class Answer(Segments):
    """The rows that the trainer names. Enter goes through them, from the marked one on."""

    def __init__(self, desk: Desk, title: str, draw: Draw, *question: Any) -> None:
        super().__init__(desk)
        self._title, self._draw, self._otherwise = title, draw, "Asking the model..."
        self.without: Iterable[int] = ()
        self._instead: Mapping[int, list[str]] = {}
        desk.ask(*question, then=self._arrived)

    def draw(self, width: int, height: int) -> list[Text]:
        listed = self.listed(width, height - 2, self._otherwise)
        return [lines.line(self._title, lines.KEY, width), Text(), *listed]

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints(), ("Up/Down", "move"), ("Enter", "code them, from this one on")]

    def press(self, key: str) -> None:
        if key == "enter" and self.rows.current is not None:
            title = "second look" if self._draw == Draw.REVIEW else "found by likeness"
            self.stack.push(
                Detour(
                    self.desk, self.rows.all()[self.rows.cursor :], self._draw, title, self._instead
                )
            )
        elif not self.rows.press(key):
            super().press(key)

    def _arrived(self, rows: list[int] | dict[int, list[str]] | None) -> None:
        self._instead = rows if isinstance(rows, dict) else {}
        without = set(self.without)
        self.rows = Listing(row for row in rows or () if row not in without)
        self._otherwise = "The model has none to offer yet."


def like(desk: Desk, row: int) -> Answer:
    text = desk.project.corpus.segment(row).text
    answer = Answer(desk, f'Segments like "{text[:200]}"', Draw.SEARCH, "alike", text)
    answer.without = [row]
    return answer
