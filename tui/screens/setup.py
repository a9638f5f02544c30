"""Setting up a project from a file. Enter accepts what is proposed."""

import shlex
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from rich.text import Text

from codelearner.core import Project
from codelearner.core.corpus.columns import propose
from codelearner.core.corpus.read import read
from codelearner.core.store.settings import Settings, parse_target
from codelearner.tui import lines
from codelearner.tui.screens.prompt import typed_path
from codelearner.tui.stack import Screen, Stack
from codelearner.tui.widgets.field import Field
from codelearner.tui.widgets.selector import Selector

_SAMPLE = 200
_LABEL_WIDTH = 20


class SetUp(Screen):
    def __init__(
        self,
        stack: Stack,
        source: Path,
        folder: Path,
        coder: str | None,
        sheet: str | None,
        then: Callable[[Project], None],
    ) -> None:
        super().__init__(stack)
        self._source, self._coder, self._sheet, self._then = source, coder, sheet, then
        self._table = table = read([source], sheet=sheet)
        self._sample = list(islice(table.rows, _SAMPLE))
        proposal, columns = propose(table.columns, self._sample), table.columns
        self._columns: dict[str, Selector[int | None]] = {}
        if not table.roles:  # a document's columns are known

            def optional(start: int | None) -> Selector[int | None]:
                return Selector({None: "(none)", **dict(enumerate(columns))}, start)

            self._columns = {
                "text": Selector(
                    {place: columns[place] for place in proposal.texts}, proposal.text
                ),
                "group": optional(proposal.group),
                "speaker": optional(proposal.speaker),
                "label": optional(None),
            }
        self._multi = Selector({False: "one", True: "several"}, False)
        self._codes, self._target = Field(), Field(f"{100 * Settings().target:g}", selected=True)
        self._folder = Field(str(folder), selected=True)
        titles = ["Text to code", "Conversation column", "Speaker column", "Existing labels"]
        self._form: dict[str, Field | Selector[int | None] | Selector[bool]] = {
            **dict(zip(titles, self._columns.values(), strict=False)),
            "Codes, with commas": self._codes,
            "Codes a segment": self._multi,
            "Target accuracy, %": self._target,
            "Project folder": self._folder,
        }
        self._at = 0

    def draw(self, width: int, height: int) -> list[Text]:
        form = []
        for place, (title, entry) in enumerate(self._form.items()):
            is_current = place == self._at
            value = entry.draw(width - _LABEL_WIDTH - 3) if is_current else lines.line(entry.text)
            marker = ("> " if is_current else "  ", lines.KEY)
            form.append(Text.assemble(marker, f"{title:{_LABEL_WIDTH}} ", value))
        roles = self._table.roles
        column = roles.text if roles else self._columns["text"].value or 0
        texts = (row[column] for row in self._sample if row[column].strip())
        preview = [lines.line(text, width=width - 2) for text in islice(texts, height)]
        question = self._table.questions.get(self._table.columns[column], "")
        drawn = [
            lines.line(f"New project from {self._table.name}", "bold", width),
            lines.line("Codes can be added, and the target changed, as you go.", "dim", width),
            Text(),
            *form,
            Text(),
            lines.line(f"The first texts{f', on: {question}' * bool(question)}", "dim", width),
            *lines.indented(preview or [Text("(that column is empty)", "yellow")]),
        ]
        return drawn[max(0, self._at + 4 - height) :]

    def hints(self) -> list[tuple[str, str]]:
        change = "type" if isinstance(self._entry, Field) else "Left/Right"
        return [
            ("Enter", "start coding"),
            ("Up/Down", "move"),
            (change, "change"),
            ("Ctrl+Q", "quit"),
        ]

    def press(self, key: str) -> None:
        if key == "enter":
            self._start()
        elif step := {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}.get(key):
            self._at = (self._at + step) % len(self._form)
        else:
            self._entry.press(key)

    def paste(self, text: str) -> None:
        if isinstance(self._entry, Field):
            self._entry.insert(", ".join(text.splitlines()))

    @property
    def _entry(self) -> Field | Selector[int | None] | Selector[bool]:
        return list(self._form.values())[self._at]

    def _start(self) -> None:
        roles: dict[str, Any] = {
            role: s.text for role, s in self._columns.items() if s.value is not None
        }
        project = Project.create(
            typed_path(self._folder.text.strip()),
            self._source,
            codes=self._codes.text,
            coder=self._coder,
            sheet=self._sheet,
            multi=self._multi.value,
            target=parse_target(self._target.text),
            **roles,
        )
        self.close()
        self._then(project)
        folder = shlex.quote(str(project.store.folder))
        self.stack.parting["project"] = f"To go on later: codelearner code {folder}"
