"""What a coder could do about a forecast."""

import math
from typing import TYPE_CHECKING

from codelearner.core.forecast.estimate import CODING_LEVEL, z_score
from codelearner.core.forecast.wording import count_range, goal, percent, percent_range, rounded

if TYPE_CHECKING:
    from codelearner.core.forecast.status import Status

_WORTH_SWITCHING = 0.8
_FEW_LABELS = 20


def sooner_order(status: "Status", target: float, measure: str) -> str:
    """The other order, if it would reach the target in clearly fewer labels; else nothing."""
    if not (status.projection and status.alternative):
        return ""
    here, there = (p.labels_to(target, measure) for p in (status.projection, status.alternative))
    return status.alternative.order if there < _WORTH_SWITCHING * here - _FEW_LABELS else ""


def other_order(status: "Status", target: float, budget: int, measure: str) -> str | None:
    if not (status.alternative and status.left):
        return None
    there, order = status.alternative.remaining(target, measure), status.alternative.order.title()
    if status.alternative.now.score(measure) >= target:
        return None
    if not sooner_order(status, target, measure):
        return (
            f"{order} order would not get there{'' if math.isinf(there.value) else ' much sooner'}."
        )
    beyond = ", though past the budget" if status.coded + there.value > budget else ""
    return (
        f"{order} order would get there sooner{beyond}: "
        f"about {rounded(there.value):,} more labels ({count_range(there)})."
    )


def confused(status: "Status") -> str | None:
    if not status.confusions:
        return None
    pairs = "; ".join(f"{c.first} and {c.second} ({percent(c.share)})" for c in status.confusions)
    return f"Most confused, as a share of errors: {pairs}. Merging or redefining them may help."


def surest_share(status: "Status", target: float, measure: str) -> str | None:
    """The most that the machine could take with the interval's lower end at the target."""
    if not (status.projection and status.surest):
        return None
    needed, z = status.projection.now.accuracy_for(target, measure), z_score(CODING_LEVEL)
    parts = [part for part, belief in enumerate(status.surest, 1) if belief.at(-z) >= needed]
    if not parts:
        return f"Not even the machine's surest codes are known to reach {goal(target, measure)}."
    share, accuracy = parts[-1] / len(status.surest), status.surest[parts[-1] - 1].estimate()
    return (
        f"The machine could still take the surest {percent(share)} of what is left, "
        f"at an accuracy of {percent_range(accuracy)}."
    )
