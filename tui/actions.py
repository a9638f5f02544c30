"""Every command of the coding screen. The keys, the help and the palette all read this list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from codelearner.core import Project
from codelearner.core.browsing import Scope, coded_as
from codelearner.core.errors import CodeLearnerError
from codelearner.core.store.events import Draw
from codelearner.core.store.ledger import Note
from codelearner.tui import lines
from codelearner.tui.desk import Desk
from codelearner.tui.screens import exporting, figures, settings
from codelearner.tui.screens.browser import Answer, Browser, like
from codelearner.tui.screens.codebook import CodebookScreen, add_code
from codelearner.tui.screens.coding import CodingScreen, Detour
from codelearner.tui.screens.page import Page
from codelearner.tui.screens.picker import Choice, Picker
from codelearner.tui.screens.prompt import Prompt
from codelearner.tui.stack import Stack
from codelearner.tui.widgets.field import Field


@dataclass(frozen=True)
class Action:
    key: str
    """Empty for one that is only in the palette."""
    name: str
    run: Callable[[CodingScreen], None]
    reveals: bool = False
    """Whether it shows others' labels or steers their work, which a second coder must not."""
    leaves: bool = False
    """Whether it opens other segments, which a detour in progress must not."""

    @property
    def key_name(self) -> str:
        return self.key.title() if len(self.key) > 1 else self.key.replace(" ", "Space")

    def __call__(self, screen: CodingScreen) -> None:
        if self.reveals and screen.desk.is_blind:
            raise CodeLearnerError("A second coder codes blind: that is for the first coder.")
        if self.leaves and isinstance(screen, Detour):
            raise CodeLearnerError("Leave these segments first, with Esc.")
        self.run(screen)


def open_desk(stack: Stack, project: Project) -> None:
    stack.push(CodingScreen(Desk(stack, project, _perform)))


def _perform(screen: CodingScreen, key: str) -> None:
    key = ":" if key == "ctrl+p" else key
    if action := next((action for action in ACTIONS if action.key == key), None):
        action(screen)
    elif len(key) == 1:
        screen.stack.say(f"No code or command is on {key}: ? lists the keys.")


def _none(screen: CodingScreen) -> None:
    if not screen.project.settings.multi:
        raise CodeLearnerError("'None of these' needs several codes a segment: Space skips.")
    screen.label([])


def _memo(screen: CodingScreen) -> None:
    project, row = screen.project, screen.row
    memo = "" if screen.desk.is_blind else project.ledger.notes.get(row, Note()).memo

    def written(text: str) -> None:
        if text != memo:
            # A second coder cannot see the memo that is there, and must not write over it.
            hidden = project.ledger.notes.get(row, Note()).memo * screen.desk.is_blind
            project.memo(row, f"{hidden} | {text}" if hidden else text)

    screen.stack.push(Prompt(screen.stack, "Memo", written, Field(memo)))


def _flag(screen: CodingScreen) -> None:
    is_flagged = screen.project.ledger.notes.get(screen.row, Note()).flag
    screen.project.flag(screen.row, screen.desk.is_blind or not is_flagged)


def _skipped(screen: CodingScreen) -> None:
    if not (rows := screen.project.ledger.skipped):
        raise CodeLearnerError("No segment is skipped.")
    screen.stack.push(Detour(screen.desk, rows, Draw.SEARCH, "skipped segments"))


def _review(screen: CodingScreen) -> None:
    desk, ledger = screen.desk, screen.project.ledger
    desk.retrain()
    answer = Answer(desk, "The labels most likely to be slips", Draw.REVIEW, "slips")
    answer.without = (
        row for row in ledger.labels if any(e.draw == Draw.REVIEW for e in ledger.answers(row))
    )
    screen.stack.push(answer)


def _like_newest(screen: CodingScreen) -> None:
    desk, book = screen.desk, screen.project.codebook
    newest = desk.newest_code
    if not (newest and newest.id in book.by_id):
        raise CodeLearnerError("No code has been added in this sitting: + adds one.")
    (code,) = book.resolve([newest.id])
    rows = list(coded_as(screen.project.ledger, code))
    examples = (segment.text for segment in screen.project.corpus.read(rows[:3]))
    likeness = " ".join([code.name, code.definition, *examples])
    answer = Answer(desk, f"Earlier labels like {code.name}", Draw.REVIEW, "alike", likeness, True)
    answer.without = rows
    screen.stack.push(answer)


def _palette(screen: CodingScreen) -> None:
    choices = [Choice(a.name, partial(a, screen), a.key_name) for a in ACTIONS if a.key != ":"]
    screen.stack.push(Picker(screen.stack, "Command", choices))


def _help(screen: CodingScreen) -> None:
    keys = [
        ("1-9 a-z", "Give the code on that key"),
        *((action.key_name, action.name) for action in ACTIONS if action.key),
        ("Up Down", "Scroll a long text"),
        ("Ctrl+Q", "Quit (or Ctrl+C)"),
    ]
    rest = ", ".join(action.name.lower() for action in ACTIONS if not action.key)
    words = (
        f"Capitals are typed with Shift. Also in the palette: {rest}. Each label is on disk before "
        "the next segment shows. Accuracy is the machine's expected agreement with you on the "
        "segments left to it; brackets hold 90% intervals."
    )

    def content(width: int, height: int) -> list[Text]:
        entries = [Text.assemble((f"{key:>9} ", lines.KEY), f"{name:28}") for key, name in keys]
        columns = max(1, min(3, width // 38))
        tall = -(-len(entries) // columns)
        table = [Text().join(entries[row::tall]) for row in range(tall)]
        return [Text("Keys", "bold"), *table, Text(), *lines.wrapped(words, width, "dim")]

    screen.stack.push(Page(screen.stack, content, "?"))


ACTIONS = (
    Action("tab", "Find a code by name", CodingScreen.pick),
    Action("enter", "Confirm, or accept", CodingScreen.confirm),
    Action("-", "None of these codes", _none),
    Action(" ", "Skip", lambda screen: screen.skip()),
    Action("backspace", "Undo", CodingScreen.undo),
    Action("+", "Add a code", lambda screen: add_code(screen.desk)),
    Action("C", "Codebook and definitions", lambda s: s.stack.push(CodebookScreen(s.desk))),
    Action("M", "Memo", _memo),
    Action("!", "Flag or unflag", _flag),
    Action("/", "Search and recode", lambda s: s.stack.push(Browser(s.desk)), True, True),
    Action("L", "Segments like this one", lambda s: s.stack.push(like(s.desk, s.row)), True, True),
    Action("N", "Labels like the new code", _like_newest, True, True),
    Action("K", "Revisit skipped segments", _skipped, True, True),
    Action("W", "Review likely slips", _review, True, True),
    Action("F", "Forecast in full", lambda screen: figures.forecast(screen.desk)),
    Action("R", "Retrain now", lambda screen: screen.desk.retrain()),
    Action("O", "Switch the order", lambda screen: settings.next_order(screen.desk), True),
    Action("S", "Suggestions on or off", lambda screen: settings.suggestions(screen.desk), True),
    Action("T", "Set the target", lambda screen: settings.target(screen.desk), True),
    Action("B", "Set the budget", lambda screen: settings.budget(screen.desk), True),
    Action("V", "Final validation", lambda screen: figures.validation(screen.desk), True, True),
    Action("A", "Agreement between coders", lambda s: figures.agreement(s.desk), leaves=True),
    Action("E", "Export", lambda screen: exporting.export(screen.desk)),
    Action(":", "Command palette (or Ctrl+P)", _palette),
    Action("?", "Help", _help),
    Action("", "Several codes a segment", lambda screen: settings.multi(screen.desk), True),
    Action("", "Show a column", lambda screen: settings.show_column(screen.desk), True),
    Action("", "Target kappa or accuracy", lambda screen: settings.measure(screen.desk), True),
    Action("", "Retrain interval", lambda screen: settings.retrain_every(screen.desk), True),
    Action(
        "", "Flagged segments", lambda s: s.stack.push(Browser(s.desk, Scope.FLAGGED)), True, True
    ),
)
