"""From a trained machine to its Status."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from codelearner.core.forecast import mistakes, outlook
from codelearner.core.forecast.constants import fitted_for
from codelearner.core.forecast.estimate import Belief, angle_of
from codelearner.core.forecast.formulas import fit_all
from codelearner.core.forecast.guessing import Guessing
from codelearner.core.forecast.observations import Observations, observe, pool_of
from codelearner.core.forecast.plan import FEWEST_CHECKS
from codelearner.core.forecast.present import present, sway
from codelearner.core.forecast.projection import Projection, Step
from codelearner.core.forecast.status import Status
from codelearner.core.serving import CHECK_EVERY

if TYPE_CHECKING:
    from codelearner.core.learn.machine import Machine


def assess(machine: "Machine") -> Status:
    status = _counts(machine)
    return status if status.checks < FEWEST_CHECKS else conclude(machine, observe(machine))


def conclude(machine: "Machine", seen: Observations) -> Status:
    snapshot, evidence = machine.snapshot, machine.evidence
    order, names = snapshot.settings.order, [code.name for code in snapshot.codes]
    now, pool = present(seen), pool_of(machine)
    constants = fitted_for(snapshot.settings.learner)
    belief = now.belief(constants)
    # Guessing must be scored on the same footing as the machine, with the same last correction.
    right = np.sin(np.arcsin(np.sqrt(now.pool)) + belief.angle - angle_of(now.pool.mean())) ** 2
    guessing = Guessing.of(pool.probabilities, pool.chosen, right, snapshot.settings.multi)
    commonest, baseline = guessing.commonest()
    curve = _curve(seen, belief)

    def projection(order: str) -> Projection:
        sizes = outlook.sizes_ahead(seen.coded, seen.left)
        angles, spreads = outlook.course(outlook.Inputs.of(seen, now, order, sizes), constants)
        chances = guessing.chances(*outlook.served(seen, order, sizes))
        columns = (column.tolist() for column in (sizes, angles, spreads, chances))
        return Projection(order, tuple(map(Step, *columns)))

    checks, given = snapshot.checks[evidence.positions], evidence.blind
    chosen = evidence.held_out.chosen
    other_order = "random" if order == "uncertainty" else "uncertainty"
    return replace(
        _counts(machine),
        projection=projection(order),
        alternative=projection(other_order),
        sway=sway(seen, constants),
        is_lopsided=seen.is_lopsided,
        commonest=[*names, "none of these"][commonest],
        baseline=baseline,
        floor=guessing.floor(belief),
        curve=curve,
        fits=tuple(fit_all(*zip(*curve, strict=True)).values()),
        codes=mistakes.code_scores(names, snapshot.labels, given[checks], chosen[checks]),
        confusions=mistakes.confusions(names, given, chosen),
        surest=mistakes.surest(now.pool, belief) if seen.left else (),
    )


def _counts(machine: "Machine") -> Status:
    snapshot, settings = machine.snapshot, machine.snapshot.settings
    all_are_checks = settings.order == "random" and not settings.suggestions
    return Status(
        segments=snapshot.segments,
        coded=len(snapshot.rows),
        skipped=len(snapshot.skipped),
        checks=int(snapshot.checks.sum()) if snapshot.codes else 0,
        target=settings.target,
        budget=settings.budget_for(snapshot.segments),
        measure=settings.measure,
        order=settings.order,
        multi=settings.multi,
        features=machine.features,
        labels_a_check=1 if all_are_checks else CHECK_EVERY,
        stale_checks=int(snapshot.checks[: max(snapshot.added_after, default=0)].sum()),
        pace=snapshot.pace,
        warnings=snapshot.warnings,
    )


def _curve(seen: Observations, now: Belief) -> tuple[tuple[int, float], ...]:
    """Where few labels are checks, they give the curve's shape, and the estimate its height."""
    if len(seen.checks.agreement) == seen.coded:
        return seen.curve
    guess, *measured = seen.curve
    lift = now.angle - angle_of(measured[-1][1])
    lifted = ((size, min(max(angle_of(y) + lift, 0), math.pi / 2)) for size, y in measured)
    return (guess, *((size, math.sin(angle) ** 2) for size, angle in lifted))
