"""What the screens of an open project share: the project, its trainer and the latest forecast."""

import asyncio
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from rich.text import Text

from codelearner.core import Project, status_cache
from codelearner.core.forecast.plan import Plan
from codelearner.core.forecast.status import Status
from codelearner.core.serving import Serving
from codelearner.core.store.codebook import Code
from codelearner.core.store.events import Draw
from codelearner.core.suggestion import Suggestion
from codelearner.core.trainer import Trainer
from codelearner.tui import forecast_text, lines
from codelearner.tui.stack import Stack

_SUGGEST_AHEAD = 30
_LULL_SECONDS = 0.01


class Desk:
    def __init__(self, stack: Stack, project: Project, perform: Callable[[Any, str], None]) -> None:
        """`perform` does what a key that is no code's means on a coding screen."""
        self.stack, self.project, self.perform = stack, project, perform
        self.trainer = Trainer(project, self._take_status, partial(stack.set_note, "trainer"))
        saved = status_cache.load(project.store.folder)
        self.status = saved if saved and saved.segments == project.corpus.segments else None
        self.newest_code: Code | None = None
        self._since_retrain = len(project.ledger.decisions) % project.settings.retrain_every
        self._trained_on = self._basis()
        self._suggestions: dict[int, Suggestion | None] = {}
        self._panels: dict[tuple[int, int], list[Text]] = {}
        stack.background(self.trainer.run)
        if project.damage:
            stack.say(project.damage, "bold red")

    @property
    def is_blind(self) -> bool:
        """A second coder must not see what the others, or the machine, have decided."""
        return self.project.sitting.server.is_second

    @property
    def until_retrain(self) -> int:
        return max(1, self.project.settings.retrain_every - self._since_retrain)

    @cached_property
    def plan(self) -> Plan | None:
        """By the target and budget as they stand, which may have changed since the retrain."""
        settings = self.project.settings
        budget = settings.budget_for(self.project.corpus.segments)
        return self.status.plan(settings.target, budget, settings.measure) if self.status else None

    def panel(self, width: int, height: int) -> list[Text]:
        if not self._panels:
            self.stack.background(partial(self._prepare_lower_panels, width, height))
        if (width, height) not in self._panels:
            drawn = forecast_text.panel(self.status, self.plan, self.project.pace, width, height)
            self._panels[width, height] = drawn
        return self._panels[width, height]

    def changed(self, labels: int = 0) -> None:
        """Follows each action, and retrains when enough labels, or what they mean, have changed."""
        self._since_retrain += labels
        is_due = self._since_retrain >= self.project.settings.retrain_every
        if is_due or self._basis() != self._trained_on or not self.project.sitting.current():
            self.retrain()

    def retrain(self) -> None:
        self._since_retrain, self._trained_on = 0, self._basis()
        self.trainer.retrain()

    def configure(self, **settings: Any) -> None:
        self.project.configure(**settings)
        self._forget_figures()
        self.changed()

    def ask(self, method: str, *arguments: Any, then: Callable[[Any], None]) -> None:
        """Asks the trainer process; see `Trainer.ask`."""

        def answered(answer: Any) -> None:
            with self.stack.reporting():
                then(answer)

        self.trainer.ask(method, *arguments, then=answered)

    def suggestion(self, serving: Serving) -> Suggestion | None:
        """Never on a check. One that has not arrived yet is sent for, with the next few."""
        if serving.check or not (serving.suggest and self.project.settings.suggestions):
            return None
        server = self.project.sitting.server
        ahead = [serving.row, *server.waiting(Draw(serving.draw), _SUGGEST_AHEAD)]
        if any(row not in self._suggestions for row in ahead[: _SUGGEST_AHEAD // 3]):
            self._suggestions = dict.fromkeys(ahead) | self._suggestions
            self.ask("suggestions", ahead, then=lambda found: self._suggestions.update(found or {}))
        found, active = self._suggestions.get(serving.row), self.project.codebook.active
        offered = {code.id for code in active}
        return found if found and offered >= {*found.chosen, *dict(found.likeliest)} else None

    def codes_text(self, ids: Iterable[str]) -> str:
        return "; ".join(self.project.codebook.names(ids)) or "none of these"

    def label_line(self, row: int, codes: str, width: int) -> Text:
        """A segment's opening words and what became of it."""
        outcome = lines.line(codes, "green", 2 * width // 3)
        text = lines.line(
            self.project.corpus.segment(row).text, "dim", width - outcome.cell_len - 6
        )
        return Text.assemble(('"', "dim"), text, ('" -> ', "dim"), outcome)

    def _basis(self) -> object:
        return self.project.settings, self.project.codebook.by_id, len(self.project.corpus)

    def _take_status(self, status: Status) -> None:
        if self.status and self.status.features != status.features:
            self.stack.say(f"The model now uses {status.features}.")
        self.status = status
        self._forget_figures()
        # The one on screen stays, so that Enter accepts what the coder has just read.
        serving = self.project.sitting.on_screen
        self._suggestions = {r: s for r, s in self._suggestions.items() if s and r == serving}
        self.stack.on_change()

    def _forget_figures(self) -> None:
        vars(self).pop("plan", None)
        self._panels = {}

    async def _prepare_lower_panels(self, width: int, height: int) -> None:
        """A long text shrinks the chart, and its key should not wait for a new one."""
        for lower in reversed(range(1, height)):
            await asyncio.sleep(_LULL_SECONDS)
            self.panel(width, lower)
