"""What a coder could do about a forecast. Each function gives a sentence, or None."""

import math
from typing import TYPE_CHECKING

from codelearner.core.forecast.estimate import CODING_LEVEL, z_score
from codelearner.core.forecast.wording import count_range, goal, percent, percent_range, rounded

if TYPE_CHECKING:
    from codelearner.core.forecast.status import Status

_WORTH_SWITCHING = 0.8


def other_order(status: "Status", target: float, budget: int, measure: str) -> str | None:
    if not (status.projection and status.alternative and status.left):
        return None
    here = status.projection.labels_to(target, measure)
    there, order = status.alternative.remaining(target, measure), status.alternative.order.title()
    if not here:
        return None
    if there.value >= _WORTH_SWITCHING * here:
        is_hopeless = math.isinf(here) and math.isinf(there.value)
        return f"{order} order would not get there {'either' if is_hopeless else 'much sooner'}."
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
    chance = status.projection.now.chance if measure == "kappa" else 0
    needed, z = chance + target * (1 - chance), z_score(CODING_LEVEL)
    parts = [part for part, belief in enumerate(status.surest, 1) if belief.at(-z) >= needed]
    if not parts:
        return f"Not even the machine's surest codes are known to reach {goal(target, measure)}."
    share, accuracy = parts[-1] / len(status.surest), status.surest[parts[-1] - 1].estimate()
    return (
        f"The machine could still take the surest {percent(share)} of what is left, "
        f"at an accuracy of {percent_range(accuracy)}."
    )
