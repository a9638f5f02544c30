"""The codebook: each code's definition and examples, and the ways to change it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice

from rich.text import Text

from codelearner.core.browsing import coded_as
from codelearner.core.errors import CodeLearnerError
from codelearner.core.store.codebook import Code
from codelearner.tui import lines
from codelearner.tui.desk import Desk
from codelearner.tui.screens.picker import Choice, Picker, code_choices
from codelearner.tui.screens.prompt import Prompt, typed_path
from codelearner.tui.stack import Screen
from codelearner.tui.widgets import captions
from codelearner.tui.widgets.field import Field
from codelearner.tui.widgets.listing import Listing

_EXAMPLES = 4


def add_code(desk: Desk) -> None:
    def named(name: str) -> None:
        if name:
            desk.project.add_code(name)
            code = desk.newest_code = desk.project.codebook.named(name)
            desk.changed()
            offer = " N lists the earlier labels most like it." * bool(
                desk.project.ledger.decisions
            )
            desk.stack.say(f"Added {code.name}{f' on key {code.key}' * bool(code.key)}.{offer}")

    desk.stack.push(Prompt(desk.stack, "Name of the new code", named))


class CodebookScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stack)
        self.desk, self.project = desk, desk.project
        self._codes: Listing[tuple[int, Code]] = Listing([])
        self._counts: Counter[str] = Counter()
        self._state: object = None

    @property
    def code(self) -> Code:
        """The marked code."""
        if not (current := self._listing().current):
            raise CodeLearnerError("There are no codes yet: press + to add one.")
        return current[1]

    def draw(self, width: int, height: int) -> list[Text]:
        def describe(_: int, entry: tuple[int, Code]) -> Text:
            depth, code = entry
            name = code.name + " (retired)" * code.retired
            return Text.assemble(
                (f"{'' if code.retired else code.key:1} ", lines.KEY),
                (f"{self._counts[code.id]:6,}  ", "dim"),
                "  " * min(depth, 8),
                lines.line(name, "dim" * code.retired, width - 12 - 2 * min(depth, 8)),
            )

        listing = self._listing()
        keys = [
            Text.assemble((key, lines.KEY), " ", (name, "dim")) for key, (name, _) in KEYS.items()
        ]
        menu = lines.packed(keys, width)
        about = self._about(self.code, width) if listing.current else []
        room = max(1, height - len(menu) - _EXAMPLES - 6)
        rule = Text("-" * width, "dim")
        drawn = [Text("Codebook", "bold"), *lines.filled(listing.draw(room, describe), room), rule]
        return lines.filled(drawn + about, max(len(drawn), height - len(menu))) + menu

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints(), ("Up/Down", "or a code's key: move"), ("Backspace", "undo")]

    def press(self, key: str) -> None:
        if key in KEYS:
            KEYS[key][1](self)
        elif code := self.project.codebook.by_key.get(key):
            self._move_to(code)
        elif key == "tab":
            self._pick("Go to", self._move_to)
        elif key == "backspace":
            self._undo()
        elif not self._listing().press(key):
            super().press("escape" if key == "C" else key)

    def rename(self) -> None:
        self._ask("New name for", self.project.rename_code, self.code.name)

    def define(self) -> None:
        self._ask("Definition of", self.project.define_code, self.code.definition)

    def rekey(self) -> None:
        self._ask("Key (a digit or lower-case letter) for", self.project.rekey_code)

    def split(self) -> None:
        def split(name: str, parts: str) -> None:
            self.project.split_code(name, *filter(str.strip, parts.split(";")))
            self.stack.say("Its segments come next on the coding screen, to be coded again.")

        self._ask("New codes, with ; between them, to replace", split)

    def group(self) -> None:
        under = partial(self._do, self.project.group_code, self.code.name)
        top = Choice("(the top level)", partial(under, ""))
        self._pick(f"Put {self.code.name} under", lambda parent: under(parent.name), top)

    def merge(self) -> None:
        into = partial(self._do, self.project.merge_code, self.code.name)
        self._pick(f"Merge {self.code.name} into", lambda kept: into(kept.name))

    def retire(self) -> None:
        project, code = self.project, self.code
        self._do(project.restore_code if code.retired else project.retire_code, code.name)

    def load(self) -> None:
        def load(path: str) -> None:
            self._do(self.project.load_codebook, typed_path(path))

        self.stack.push(Prompt(self.stack, "Load codes from (.csv, .txt or .qdc)", load))

    def save(self) -> None:
        def save(path: str) -> None:
            self.project.save_codebook(typed_path(path))
            self.stack.say(f"Saved the codebook to {path}.")

        field = Field(f"{self.project.name}-codebook.csv", selected=True)
        self.stack.push(
            Prompt(self.stack, "Save the codebook to (.csv, .txt or .qdc)", save, field)
        )

    def _undo(self) -> None:
        history = self.project.ledger.history(self.project.coder)
        if not (history and history[-1].codes):
            raise CodeLearnerError("The last action was not on the codebook: go back to undo it.")
        self.stack.say(f"Undone: {captions.told(self.desk, history[-1], 70).plain}")
        self._do(self.project.undo)

    def _do(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self.desk.changed()

    def _ask(self, question: str, change: Callable[[str, str], None], typed: str = "") -> None:
        then = partial(self._do, change, self.code.name)
        self.stack.push(Prompt(self.stack, f"{question} {self.code.name}", then, Field(typed)))

    def _pick(self, title: str, then: Callable[[Code], None], *first: Choice) -> None:
        others = (code for code in self.project.codebook.codes if code != self.code)
        self.stack.push(Picker(self.stack, title, [*first, *code_choices(others, then)]))

    def _move_to(self, code: Code) -> None:
        listing = self._listing()
        listing.cursor = [entry.id for _, entry in listing.all()].index(code.id)

    def _listing(self) -> Listing[tuple[int, Code]]:
        book, ledger = self.project.codebook, self.project.ledger
        if self._state is not book:
            marked = self._codes.current
            self._state, self._codes = book, Listing(book.outline(), self._codes.cursor)
            self._counts = Counter()
            for ids, count in Counter(tuple(d.codes) for d in ledger.decisions.values()).items():
                self._counts.update({code.id: count for code in book.resolve(ids)})
            if marked and marked[1].id in book.by_id:
                self._move_to(book.resolve([marked[1].id])[0])
        return self._codes

    def _about(self, code: Code, width: int) -> list[Text]:
        about = lines.wrapped(code.definition or "No definition yet: D writes one.", width, most=4)
        ledger, corpus = self.project.ledger, self.project.corpus
        rows = coded_as(ledger, code)
        if self.desk.is_blind:
            rows = (row for row in rows if ledger.decisions[row].coder == self.project.coder)
        examples = (corpus.segment(row).text for row in islice(rows, _EXAMPLES))
        return about + [lines.line(f'e.g. "{text[:500]}"', "dim", width) for text in examples]


KEYS: dict[str, tuple[str, Callable[[CodebookScreen], None]]] = {
    "+": ("add", lambda screen: add_code(screen.desk)),
    "R": ("rename", CodebookScreen.rename),
    "D": ("define", CodebookScreen.define),
    "K": ("re-key", CodebookScreen.rekey),
    "G": ("group", CodebookScreen.group),
    "M": ("merge", CodebookScreen.merge),
    "S": ("split", CodebookScreen.split),
    "X": ("retire or restore", CodebookScreen.retire),
    "L": ("load", CodebookScreen.load),
    "W": ("write to a file", CodebookScreen.save),
}
