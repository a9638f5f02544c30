"""From a forecast to a verdict and its reason."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from codelearner.core.forecast import advice
from codelearner.core.forecast.estimate import CODING_LEVEL, Estimate, z_score
from codelearner.core.forecast.projection import Projection
from codelearner.core.forecast.wording import goal, percent, rounded, score_range

if TYPE_CHECKING:
    from codelearner.core.forecast.status import Status

TOO_EARLY, CONTINUE, STOP, ABANDON = "too early", "continue", "stop", "abandon"
FEWEST_CHECKS = 30

# A 90% interval reaches 1.64 standard errors. A verdict asks for more, because it is looked at
# after every retrain and has many chances to be wrong once.
STOP_Z = 2.2
ABANDON_Z = 2.2
_PLAIN_Z = z_score(CODING_LEVEL)


@dataclass(frozen=True)
class Plan:
    target: float
    budget: int
    measure: str
    verdict: str
    reason: str
    remaining: Estimate | None = None
    """Further labels until the machine reaches the target. Any part may be infinite."""
    wait: float = 0
    """Further labels until there is an estimate or, with one, until "stop" is likely to be said."""
    advice: tuple[str, ...] = ()
    sooner: str = ""
    """The order that would reach the target in clearly fewer labels, if one would."""


def make_plan(status: "Status", target: float, budget: int, measure: str) -> Plan:
    projection, aim = status.projection, (target, budget, measure)
    if projection is None:
        lacking = (FEWEST_CHECKS - status.checks) * status.labels_a_check
        wait = lacking if lacking < status.left else math.inf
        return Plan(*aim, TOO_EARLY, _too_early(status, wait), wait=wait)

    verdict = _verdict(status, projection, *aim)
    reason = _reason(status, projection, verdict, *aim)
    fresh = status.checks - status.stale_checks
    lacking = (FEWEST_CHECKS - fresh) * status.labels_a_check
    is_open = verdict == CONTINUE and _beats_guessing(status, projection)
    if lacking > 0 and status.left and not is_open:
        # Earlier labels may belong to the new code, and nothing yet shows how many do.
        reason = (
            f"A code has just been added: a verdict takes {FEWEST_CHECKS} checks since then, and "
            f"there {'is' if fresh == 1 else 'are'} {fresh}."
        )
        remaining = projection.remaining(target, measure)
        return Plan(*aim, TOO_EARLY, reason, remaining, min(lacking, status.left))
    if verdict == STOP:
        return Plan(*aim, STOP, reason, Estimate(0, 0, 0))
    tips = [advice.other_order(status, *aim)]
    if verdict == ABANDON:
        tips += [advice.confused(status), advice.surest_share(status, target, measure)]
    remaining = projection.remaining(target, measure)
    wait = _wait(status, projection, target, measure)
    sooner = advice.sooner_order(status, target, measure)
    return Plan(*aim, verdict, reason, remaining, wait, tuple(filter(None, tips)), sooner)


def _verdict(
    status: "Status", projection: Projection, target: float, budget: int, measure: str
) -> str:
    # A verdict that the labels lately earned stands for as long as the plain interval allows it.
    lower, higher = status.sway
    stop_z = max(STOP_Z - higher / projection.now.spread, _PLAIN_Z)
    abandon_z = max(ABANDON_Z - lower / projection.at(budget).spread, _PLAIN_Z)
    if projection.now.score(measure, -stop_z) >= target and _beats_guessing(status, projection):
        return STOP
    if projection.labels_to(target, measure, abandon_z) > max(budget - status.coded, 0):
        return CONTINUE if _reads_one_corner(status, budget) else ABANDON
    return CONTINUE


def _reads_one_corner(status: "Status", budget: int) -> bool:
    """In a sorted file the accuracy leaps when a new code's part is reached, unforeseeably."""
    return status.is_lopsided and status.order == "file" and status.coded < budget


def _beats_guessing(status: "Status", projection: Projection) -> bool:
    return projection.now.score("accuracy") > status.floor


def _wait(status: "Status", projection: Projection, target: float, measure: str) -> float:
    """Labels until the likeliest curve is clear of an interval that narrows as they come."""
    now = projection.now
    steps = (s._replace(spread=now.spread * math.sqrt(now.size / s.size)) for s in projection.steps)
    to_be_sure = Projection(projection.order, tuple(steps)).labels_to(target, measure, -STOP_Z)
    if status.baseline is None or _beats_guessing(status, projection):
        return to_be_sure
    return max(to_be_sure, projection.labels_to(status.floor + 0.01, "accuracy"))


def _too_early(status: "Status", wait: float) -> str:
    need = f"An estimate takes {FEWEST_CHECKS} labels on segments drawn at random"
    have = f"{need}, and there {'is' if status.checks == 1 else 'are'} {status.checks}"
    if not status.left:
        return f"{have}; nothing is left to code."
    if math.isinf(wait):
        return f"{have}: too few segments are left to get there, so code them by hand."
    return f"{have}: code {wait} more."


def _reason(
    status: "Status", projection: Projection, verdict: str, target: float, budget: int, measure: str
) -> str:
    aim, now = goal(target, measure), projection.now
    is_at = f"the machine is at {score_range(now.estimate(measure), measure)}"
    guess = f"always guessing the commonest code ({percent(status.baseline or 0)})"
    met = now.score(measure) >= target
    if verdict == STOP:
        clause = f"{is_at}, safely above the target of {aim} and better than {guess}"
    elif met and not _beats_guessing(status, projection):
        clause = f"{is_at}, but that is not clearly better than {guess}"
    elif verdict == ABANDON and status.left and budget > status.coded:
        bought = score_range(projection.at(budget).estimate(measure), measure)
        clause = f"the budget of {budget:,} labels would buy {bought}, short of the target of {aim}"
    elif verdict == ABANDON:
        clause = f"{is_at}, short of the target of {aim}"
    elif met or not status.left or budget <= status.coded:
        clause = f"{is_at}, which leaves the target of {aim} in doubt"
    elif _reads_one_corner(status, budget):
        clause = f"{is_at}, but what has been read is unlike the rest of the file: switch the order"
    else:
        clause = f"{is_at}, and {_prospect(projection, target, budget, measure)}"

    if not status.left:
        return f"Nothing is left to code: on new texts like these {clause}."
    if verdict != STOP and budget <= status.coded:
        return f"The budget of {budget:,} labels is spent, and {clause}."
    return f"{clause[0].upper()}{clause[1:]}."


def _prospect(projection: Projection, target: float, budget: int, measure: str) -> str:
    aim, more = goal(target, measure), projection.remaining(target, measure).value
    if projection.meets(target, measure, by=budget):
        return f"should reach {aim} after about {rounded(more):,} more labels"
    return f"{aim} will probably take more than the budget of {budget:,} labels"
