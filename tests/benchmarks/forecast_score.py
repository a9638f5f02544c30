"""Scores the forecast on recorded runs, each corpus with constants fitted without it.

    python tests/benchmarks/forecast_score.py RUNS [--shipped]

With --shipped it takes the product's own constants, for runs that had no part in them.
Errors are in points. The figures are taken at 200 and 400 labels, or as soon after as the task has
settled; on the survey, at 40, 60, 100 and 140. Verdicts are read after every retrain.
"""

import math
import sys
from collections import defaultdict
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from forecast_fit import fitter
from forecast_record import read_runs
from forecast_tasks import KINDS, LEARNERS, ORDERS

from codelearner.core.forecast import outlook
from codelearner.core.forecast.constants import family, fitted_for
from codelearner.core.forecast.formulas import LOG_INVERSE
from codelearner.core.forecast.formulas import fit as fit_formula
from codelearner.core.forecast.plan import ABANDON, STOP
from codelearner.core.forecast.present import sway
from codelearner.core.forecast.projection import Projection, Step
from codelearner.core.forecast.status import Status

TARGETS = [percent / 100 for percent in range(55, 96, 5)]
FROM_SIZES = {"survey": (40, 60, 100, 140), "keywords": (400, 500, 600)}
FROM_SIZES["late code"] = (180, 200, 300, 400)


def shipped(without):
    return {family(learner): fitted_for(learner) for learner in ("auto", *LEARNERS)}


def status_of(look, order, constants):
    seen = look.seen
    sizes = outlook.sizes_ahead(seen.coded, seen.left)
    course = outlook.course(outlook.Inputs.of(seen, look.now, order, sizes), constants)
    steps = (Step(*parts, 0) for parts in np.column_stack([sizes, *course]).tolist())
    projection, checks = Projection(order, tuple(steps)), look.now.tally.checks
    counts = seen.coded + seen.left, seen.coded, 0, checks
    found = {"projection": projection, "floor": look.floor, "sway": sway(seen, constants)}
    found |= {"stale_checks": checks - look.fresh, "order": order, "is_lopsided": seen.is_lopsided}
    return Status(*counts, target=0.8, budget=1600, **found)


def labels_to_reach(truth, target):
    points = sorted(truth.items())
    for (start, below), (end, above) in pairwise([points[0], *points]):
        if above >= target:
            return start * (end / start) ** ((target - below) / (above - below or 1))
    return math.inf


def score_estimates(run, statuses, found):
    last = max(run.truth)
    for size in FROM_SIZES.get(run.kind, (200, 400)):
        if size not in statuses:
            continue
        status, ahead = statuses[size], min(run.truth, key=lambda n, s=size: abs(n - 4 * s))
        for name, at in (("now", size), ("4x", ahead)):
            estimate = status.accuracy_at(at)
            found[f"{name} error"].append(abs(estimate.value - run.truth[at]))
            found[f"{name} holds"].append(estimate.low <= run.truth[at] <= estimate.high)
        plain = fit_formula(LOG_INVERSE, *zip(*run.looks[size].seen.curve, strict=True))
        found["plain error"].append(abs(np.clip(plain(ahead), 0, 1) - run.truth[ahead]))
        for target in TARGETS:
            needed = labels_to_reach(run.truth, target) - size
            remaining = status.plan(target, last).remaining
            # These cases are picked by what the panel shows, and so not by what then happened.
            crossing = status.projection.labels_to(target, "accuracy")
            if 0 < crossing <= (last - size) / 2:
                found["shown in 2x"].append(needed / 2 <= remaining.value <= 2 * needed)
                found["crossing in 2x"].append(needed / 2 <= crossing <= 2 * needed)
            if needed >= 100 and target <= run.truth[last]:
                found["labels in 2x"].append(0.5 <= remaining.value / needed <= 2)
                found["labels holds"].append(remaining.low <= needed <= remaining.high)


def score_verdicts(run, statuses, found):
    last, truth = max(run.truth), run.truth
    early = truth[min(truth, key=lambda n: abs(n - 100))]
    for target in TARGETS:
        said = {size: status.plan(target, last).verdict for size, status in statuses.items()}
        stop, abandon = (
            next((size for size in said if said[size] == word), math.inf)
            for word in (STOP, ABANDON)
        )
        # Targets that were met from the start would dilute the two error rates.
        if target > early and stop <= last:
            found["wrong stop"].append(truth[stop] < target)
        if target > early and truth[last] >= target:
            found["wrong abandon"].append(abandon < stop)
        if 400 in said and 0.08 <= truth[400] - target <= 0.16 <= truth[400] - run.commonest + 0.08:
            found["stop by 400"].append(stop <= 400)
        if 400 in said and 0.1 <= target - truth[last] <= 0.2:
            found["abandon by 400"].append(abandon <= 400)
        spells = [word for word, _ in groupby(said.values())]
        if STOP in spells or ABANDON in spells:
            found["said twice"].append(max(spells.count(STOP), spells.count(ABANDON)) > 1)


def show(title, groups, names):
    print(f"\n{title:28}" + "".join(f"{name:>15}" for name in names))
    for group, found in groups.items():
        cells = (
            f"{100 * fmean(found[n]):.1f} ({len(found[n])})" if found[n] else "-" for n in names
        )
        print(f"{group:28}" + "".join(f"{cell:>15}" for cell in cells))


def main():
    folder, *options = sys.argv[1:]
    runs = sorted(read_runs(Path(folder)), key=lambda run: KINDS.index(run.kind))
    fitted = cache(shipped if "--shipped" in options else fitter(runs))
    groups = {f"{k}, {order}": defaultdict(list) for k in ("all", "plain") for order in ORDERS}
    for run in runs:
        statuses = {
            size: status_of(look, run.order, fitted(without=run.corpus)[run.family])
            for size, look in run.looks.items()
        }
        found = defaultdict(list)
        score_estimates(run, statuses, found)
        score_verdicts(run, statuses, found)
        for group in (
            f"all, {run.order}",
            f"plain, {run.order}" if run.kind == "plain" else run.kind,
        ):
            for name, values in found.items():
                groups.setdefault(group, defaultdict(list))[name] += values
    show(
        "Percent (cases)", groups, ["now error", "now holds", "4x error", "4x holds", "plain error"]
    )
    verdicts = ["wrong stop", "stop by 400", "wrong abandon", "abandon by 400", "said twice"]
    show("", groups, verdicts)
    show("", groups, ["labels in 2x", "labels holds", "shown in 2x", "crossing in 2x"])


if __name__ == "__main__":
    main()
