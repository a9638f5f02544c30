"""The pages of figures: the forecast, the final validation and the agreement between coders."""

from functools import cache

from rich.text import Text

from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import counted
from codelearner.core.store.events import Coding, Draw
from codelearner.tui import forecast_text, lines
from codelearner.tui.desk import Desk
from codelearner.tui.screens import settings
from codelearner.tui.screens.coding import Detour
from codelearner.tui.screens.page import Keys, Page


def forecast(desk: Desk) -> None:
    def content(width: int, height: int) -> list[Text]:
        return forecast_text.full_view(desk.status, desk.plan, desk.project.pace, width, height)

    keys: Keys = {"R": ("retrain", desk.retrain)}
    if not desk.is_blind:
        keys["T"] = ("target", lambda: settings.target(desk))
        keys["B"] = ("budget", lambda: settings.budget(desk))
    desk.stack.push(Page(desk.stack, content, "F", keys))


def validation(desk: Desk) -> None:
    from codelearner.core.results import validation
    from codelearner.tui.results_text import attempts_text

    project, status, stack = desk.project, desk.status, desk.stack
    attempts, left = validation.attempts(project.ledger), project.snapshot().left
    target = project.settings.target if project.settings.measure == "accuracy" else None
    sizing = validation.size_for(status.accuracy if status else None, target, left)
    if attempts and not attempts[-1].finished:
        offer = f"{attempts[-1].waiting} of its segments come next on the coding screen."
    elif not (status and status.accuracy and left):
        offer = "A validation needs a model with an accuracy estimate, and segments left to code."
    else:
        offer = ""
    terms = (
        f"Enter freezes the model and draws {sizing.size} fresh segments at random, for you to "
        f"code without suggestions. {sizing.reason} The result shows when all are coded, and every "
        "attempt stays on record."
    )

    @cache
    def record(width: int) -> list[Text]:
        return attempts_text(attempts, width) if attempts else []

    def content(width: int, height: int) -> list[Text]:
        title = Text("Final validation", "bold")
        return [title, Text(), *lines.wrapped(offer or terms, width), Text(), *record(width)]

    def freeze() -> None:
        stack.say("Freezing the model...")
        desk.retrain()
        desk.ask("codings", validation.draw(project.store, sizing.size), then=start)

    def start(frozen: list[Coding] | None) -> None:
        if stack.top is page:  # else the coder has gone back, and is looking at another segment
            validation.start(project.store, project.coder, frozen or [])
            project.sitting.requeue()
            stack.presses += 1
            page.close()
            stack.say("The model is frozen. Code these segments as usual; V has the result.")

    page = Page(stack, content, "V", {} if offer else {"enter": ("start", freeze)})
    stack.push(page)


def agreement(desk: Desk) -> None:
    from codelearner.core.results.agreement import agreement_of, disagreements
    from codelearner.tui.results_text import agreement_text

    desk.project.store.refresh()
    ledger = desk.project.ledger
    if not (found := agreement_of(ledger)):
        raise CodeLearnerError(
            "No segment has two coders yet: a second one runs 'codelearner code' with --coder NAME."
        )
    figures = cache(lambda width: agreement_text(found, width))

    def content(width: int, height: int) -> list[Text]:
        waiting = f"{counted(len(disagreements(ledger)), 'disagreement')} to settle"
        return [Text.assemble(("Agreement", "bold"), "   ", waiting), Text(), *figures(width)]

    def settle() -> None:
        if rows := disagreements(ledger):
            desk.stack.push(Detour(desk, rows, Draw.SETTLE, "settling"))

    desk.stack.push(Page(desk.stack, content, "A", {"enter": ("settle them", settle)}))
