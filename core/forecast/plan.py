"""From a forecast to a verdict, with its reason and what could be done instead."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from codelearner.core.forecast.estimate import CODING_LEVEL, Estimate, z_score
from codelearner.core.forecast.projection import Projection
from codelearner.core.forecast.wording import goal, kappa_range, percent_range

if TYPE_CHECKING:
    from codelearner.core.forecast.status import Status

TOO_EARLY, CONTINUE, STOP, ABANDON = "too early", "continue", "stop", "abandon"
FEWEST_CHECKS = 30
_Z = z_score(CODING_LEVEL)
_STOP_Z = 2.0
_ABANDON_Z = 2.0


@dataclass(frozen=True)
class Plan:
    verdict: str
    remaining: Estimate | None
    """Further labels until the target is reached. Any part may be infinite."""
    reason: str
    target: float
    budget: int
    measure: str
    advice: tuple[str, ...] = ()
    wait: int = 0
    """When it is too early, the labels that it will take to say more."""


def make_plan(status: "Status", target: float, budget: int, measure: str) -> Plan:
    projection, aim = status.projection, goal(target, measure)
    if projection is None:
        checks = FEWEST_CHECKS - status.checks
        wait = checks if status.order == "random" else 4 * checks
        reason = f"An estimate takes {FEWEST_CHECKS} checks: code {wait} more segments."
        return Plan(TOO_EARLY, None, reason, target, budget, measure, wait=wait)
    needed = status.accuracy_for(target, measure)
    remaining = _remaining(projection, needed)
    now = _figure(status, status.coded, measure)
    if projection.beliefs[0].at(-_STOP_Z) >= needed and status.beats_baseline:
        reason = f"The machine is at {now}, safely at or above the target of {aim}."
        return Plan(STOP, Estimate(0, 0, 0), reason, target, budget, measure)
    if projection.at(budget).at(_ABANDON_Z) < needed:
        reason = f"{budget:,} labels would give {_figure(status, budget, measure)}, short of {aim}."
        return Plan(ABANDON, remaining, reason, target, budget, measure)
    reason = f"The machine is at {now}, and {aim} may be in reach."
    return Plan(CONTINUE, remaining, reason, target, budget, measure)


def _remaining(projection: Projection, needed: float) -> Estimate:
    return Estimate(*(projection.reaches(needed, z) - projection.sizes[0] for z in (0, _Z, -_Z)))


def _figure(status: "Status", size: int, measure: str) -> str:
    kappa, accuracy = status.kappa_at(size), status.accuracy_at(size)
    assert kappa and accuracy
    return f"kappa {kappa_range(kappa)}" if measure == "kappa" else percent_range(accuracy)
