"""The settings that can be changed while coding."""

from functools import partial

from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded
from codelearner.core.serving import BLOCK, CHECK_EVERY
from codelearner.core.store.settings import MEASURES, ORDERS, parse_target
from codelearner.tui.desk import Desk
from codelearner.tui.screens.picker import Choice, Picker
from codelearner.tui.screens.prompt import Prompt
from codelearner.tui.widgets.field import Field

_CHECKS = BLOCK // CHECK_EVERY
_ORDERS = {
    "random": "Random order: a fair sample, which measures accuracy best.",
    "uncertainty": f"Uncertainty order: what teaches most, and a random check in {CHECK_EVERY}.",
    "file": f"File order: after every {BLOCK - _CHECKS} segments come {_CHECKS} random checks.",
}


def next_order(desk: Desk) -> None:
    order = ORDERS[(ORDERS.index(desk.project.settings.order) + 1) % len(ORDERS)]
    desk.configure(order=order)
    desk.stack.say(_ORDERS[order])


def suggestions(desk: Desk) -> None:
    on = not desk.project.settings.suggestions
    desk.configure(suggestions=on)
    said = f"Suggestions are on, except on checks: one segment in {CHECK_EVERY}."
    desk.stack.say(said if on else "Suggestions are off.")


def multi(desk: Desk) -> None:
    on = not desk.project.settings.multi
    desk.configure(multi=on)
    said = "Several codes a segment: keys mark them, Enter confirms, - is none of these."
    desk.stack.say(said if on else "One code a segment.")


def measure(desk: Desk) -> None:
    other = next(name for name in MEASURES if name != desk.project.settings.measure)
    desk.configure(measure=other)
    desk.stack.say(f"The target is now a value of {other}: T sets it.")


def target(desk: Desk) -> None:
    settings = desk.project.settings
    is_kappa = settings.measure == "kappa"
    question = "Target kappa" if is_kappa else "Target accuracy, in percent"
    field = Field(f"{settings.target * (1 if is_kappa else 100):g}", selected=True)
    desk.stack.push(
        Prompt(desk.stack, question, lambda text: desk.configure(target=parse_target(text)), field)
    )


def budget(desk: Desk) -> None:
    now = desk.project.settings.budget_for(desk.project.corpus.segments)
    _ask_count(desk, "budget", "Budget: the most labels that you would give, in all", now)


def retrain_every(desk: Desk) -> None:
    now = desk.project.settings.retrain_every
    _ask_count(desk, "retrain_every", "Labels between retrains", now)


def show_column(desk: Desk) -> None:
    shown = {folded(name): name for name in desk.project.settings.show}

    def switch(name: str) -> None:
        others = [column for key, column in shown.items() if key != folded(name)]
        desk.configure(show=others if folded(name) in shown else [*others, name])

    names = dict.fromkeys(name for batch in desk.project.corpus.batches for name in batch.columns)
    choices = [Choice(n, partial(switch, n), "shown" * (folded(n) in shown)) for n in names if n]
    desk.stack.push(Picker(desk.stack, "Show or hide", choices))


def _ask_count(desk: Desk, setting: str, question: str, now: int) -> None:
    def answered(text: str) -> None:
        digits = text.replace(",", "").replace(" ", "")
        if not (digits.isdecimal() and len(digits) < 12):
            raise CodeLearnerError(f"{text[:20]!r} is not a number of labels: type one, as in 500.")
        desk.configure(**{setting: int(digits)})

    desk.stack.push(Prompt(desk.stack, question, answered, Field(str(now), selected=True)))
