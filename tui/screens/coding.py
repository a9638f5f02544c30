"""The coding screen: one key codes a segment and shows the next."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from codelearner.core import CodeLearnerError
from codelearner.core.serving import Serving
from codelearner.core.store.codebook import Code
from codelearner.core.store.events import Draw
from codelearner.tui import lines
from codelearner.tui.desk import Desk
from codelearner.tui.screens.picker import Picker, code_choices
from codelearner.tui.stack import Screen
from codelearner.tui.widgets import captions
from codelearner.tui.widgets.legend import legend, letters_search
from codelearner.tui.widgets.passage import Passage

_LEAST_TEXT, _LEAST_TRANSCRIPT = 5, 8
_TALLEST_PANEL = 18
_FINISHED = "Nothing is left in the queue. E exports, and K goes through any skipped segments."


class CodingScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stack)
        self.desk, self.project = desk, desk.project
        self._seen_at = -1
        self._serving: Serving | None = None
        self._passage: Passage | None = None
        self._chosen: list[Code] = []

    @property
    def serving(self) -> Serving | None:
        """It changes only with a key, so no retrain or other coder can swap it under a finger."""
        if self._seen_at != self.stack.presses:
            self._seen_at, before = self.stack.presses, self._serving
            self._serving = self._next()
            if self._serving != before:
                self._passage, self._chosen = None, self._standing_codes()
        return self._serving

    @property
    def row(self) -> int:
        if not self.serving:
            raise CodeLearnerError("There is no segment on screen: find one with /.")
        return self.serving.row

    def draw(self, width: int, height: int) -> list[Text]:
        serving, book = self.serving, self.project.codebook
        head = [captions.header(self.desk, serving, self._place(), width), Text()]
        head = head[: max(0, height - 8)]
        chosen = tuple(code for code in book.active if code in self._chosen)
        codes = legend(book.active, chosen, width, max(1, (height + 2) // 4))
        foot = [*self._about(width), Text(), *codes, captions.last(self.desk, width), Text()]
        is_picking = isinstance(self.stack.top, Picker)
        if is_picking:  # its numbers would be mistaken for the codes' keys
            foot = [*self._about(width), Text()]
        elif height < 12:
            foot = [line for line in foot if line][: max(1, height - 2)]
        room = height - len(head) - len(foot)
        least = _LEAST_TRANSCRIPT if self.project.corpus.is_transcript else _LEAST_TEXT
        passage = self._passage_of(serving) if serving else None
        wanted = max(least, passage.height(width, room) if passage else 0)
        chart = min(max(room - wanted, min(1, room - 4), 0), _TALLEST_PANEL, (height + 2) // 3)
        chart *= not is_picking
        if passage:
            body = passage.draw(width, room - chart)
        else:
            body = lines.indented([Text(), *lines.wrapped(_FINISHED, width - 4, "bold")])
        panel = self.desk.panel(width, chart) if chart else []
        return head + lines.filled(body, room - chart) + foot + panel

    def hints(self) -> list[tuple[str, str]]:
        keys = [("Backspace", "undo"), ("Space", "skip"), ("/", "search")]
        if self.project.settings.multi:
            keys = [("Enter", "confirm"), ("-", "none"), *keys[:2]]
        return [*keys, ("?", "help"), ("Ctrl+Q", "quit"), ("+", "code"), ("F", "forecast")]

    def press(self, key: str) -> None:
        book = self.project.codebook
        if code := book.by_key.get(key):
            self.choose(code)
        elif len(key) == 1 and key.isalpha() and not key.isupper() and letters_search(book.active):
            self.pick(key)
        elif not (self.serving and self._passage_of(self.serving).scroller.press(key)):
            self.desk.perform(self, key)

    def choose(self, code: Code) -> None:
        if not self.project.settings.multi:
            self.label([code])
        elif self.serving and code in self._chosen:
            self._chosen.remove(code)
        else:
            self._chosen.append(code)

    def pick(self, typed: str = "") -> None:
        choices = code_choices(self.project.codebook.active, self.choose)
        self.stack.push(Picker(self.stack, "Code", choices, typed))

    def confirm(self) -> None:
        suggestion = self.serving and self.desk.suggestion(self.serving)
        if self._chosen:
            self.label(self._chosen)
        elif suggestion and self.project.sitting.is_hinted(self.row):
            self.label(self.project.codebook.resolve(suggestion.chosen))
        elif self.project.settings.multi:
            self.stack.say("No code is marked: press its key first, or - for none of these.")

    def label(self, codes: Iterable[Code]) -> None:
        # By id, since a marked code may have been renamed or merged meanwhile.
        known = self.project.codebook.by_id
        names = self.project.codebook.names(code.id for code in codes if code.id in known)
        self.project.label(self.row, *names)
        self._answered()

    def skip(self) -> None:
        self.project.skip(self.row)
        self._answered(labels=0)

    def undo(self) -> None:
        if self.serving and self._chosen != self._standing_codes():
            self._chosen = self._standing_codes()
            return
        history = self.project.ledger.history(self.project.coder)
        told = captions.told(self.desk, history[-1], 70).plain if history else ""
        if event := self.project.undo():
            self.stack.say(f"Undone: {told}")
            self._answered(len(event.labels))
        else:
            self.stack.say("There is nothing to undo.")

    def _answered(self, labels: int = 1) -> None:
        self._serving = None
        self.desk.changed(labels)

    def _next(self) -> Serving | None:
        return self.project.sitting.current()

    def _place(self) -> str:
        return captions.place(self.desk, self.serving)

    def _standing_codes(self) -> list[Code]:
        """With several codes a segment, recoding starts from the ones that it has."""
        decision = self._serving and self.project.ledger.decisions.get(self._serving.row)
        if not (decision and self.project.settings.multi) or self._is_blind():
            return []
        return [code for code in self.project.codebook.resolve(decision.codes) if not code.retired]

    def _is_blind(self) -> bool:
        return bool(self._serving and self._serving.draw == Draw.OVERLAP)

    def _passage_of(self, serving: Serving) -> Passage:
        corpus, show = self.project.corpus, self.project.settings.show
        if not self._passage or self._passage.show != show:
            self._passage = Passage(corpus, corpus.segment(serving.row), show)
        return self._passage

    def _about(self, width: int) -> list[Text]:
        """What is known of this segment: its labels, note, suggestion and the codes marked."""
        if not (serving := self.serving):
            return []
        about = [] if self._is_blind() else captions.standing(self.desk, serving, width)
        if self._chosen != self._standing_codes():
            marked = "; ".join(code.name for code in self._chosen) or "nothing"
            about += lines.wrapped(f"marked: {marked}", width, "bold green", 2)
        elif suggestion := self.desk.suggestion(serving):
            self.project.sitting.hinted(serving.row)
            about += captions.suggested(self.desk, suggestion, width)
        return about


class Detour(CodingScreen):
    """The coding screen, on some chosen segments. It closes after the last."""

    def __init__(
        self,
        desk: Desk,
        rows: Iterable[int],
        draw: Draw,
        title: str,
        instead: Mapping[int, list[str]] | None = None,
    ) -> None:
        """`instead` has the code ids that the machine would give to labels that it doubts."""
        super().__init__(desk)
        self._title, self._instead = title, instead or {}
        self.project.sitting.visit(rows, draw)

    def hints(self) -> list[tuple[str, str]]:
        is_coded = self.serving and self.serving.row in self.project.ledger.decisions
        others = [hint for hint in super().hints() if hint[0] not in ("Space", "/")]
        return [("Esc", "leave"), ("Space", "keep" if is_coded else "skip"), *others]

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        else:
            super().press(key)

    def skip(self) -> None:
        """Keeping the label of a disputed segment settles it that way."""
        if self.serving and self.serving.draw == Draw.SETTLE:
            self.label(self.project.codebook.resolve(self.project.ledger.decisions[self.row].codes))
        else:
            super().skip()

    def close(self) -> None:
        self.project.sitting.visit([], Draw.SEARCH)
        super().close()

    def _answered(self, labels: int = 1) -> None:
        super()._answered(labels)
        if not self.project.sitting.detour:
            self.close()

    def _about(self, width: int) -> list[Text]:
        about, known = super()._about(width), self.project.codebook.by_id
        if self.serving and (ids := self._instead.get(self.row)):
            codes = self.desk.codes_text(id for id in ids if id in known)
            about.append(lines.line(f"the machine would say: {codes}", "yellow", width))
        return about

    def _place(self) -> str:
        left = len(self.project.sitting.detour)
        return self._title + (f", {left:,} to go" if left > 1 else "")
