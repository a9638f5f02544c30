"""The learning curve and its forecast, drawn."""

from functools import cache, partial

from rich.text import Text

from codelearner.core.forecast.formulas import EXPONENTIAL, LOG_INVERSE, POWER, Fit
from codelearner.core.forecast.plan import ABANDON, Plan
from codelearner.core.forecast.projection import Projection
from codelearner.core.forecast.status import Status
from codelearner.tui.chart import Band, Curve, Layer, Points, chart

FIT_MARKS = {LOG_INVERSE: "L", POWER: "P", EXPONENTIAL: "E"}


def horizon(status: Status, plan: Plan) -> float:
    """How many labels a chart should run to: as far as the verdict's reason looks."""
    assert status.projection
    reached = status.coded + (plan.remaining.value if plan.remaining else 0)
    wanted = plan.budget if plan.verdict == ABANDON else min(1.4 * reached, plan.budget)
    return min(max(wanted, 3 * status.coded), status.projection.steps[-1].size)


def forecast_chart(
    status: Status, plan: Plan, width: int, height: int, fits: bool = False
) -> list[Text]:
    """Accuracy against labels. A kappa target is drawn at the accuracy that would meet it."""
    projection = status.projection
    assert projection
    end = horizon(status, plan)
    points = [(size, 100 * share) for size, share in status.curve]
    ahead = cache(partial(_percents, projection))
    layers: list[Layer] = [
        Band(lambda size: ahead(size)[1:], ".", "cyan", status.coded),
        Curve(lambda size: ahead(size)[0], "+", "bold cyan", status.coded),
    ]
    if fits:
        layers += [_fitted(fit, end / (width - 5)) for fit in status.fits]
    layers.append(Points(points, "*", "bold"))
    # The steep start would squash the part that matters.
    shown = [y for size, y in points if size >= status.coded / (10 if fits else 5)]
    shown += [*ahead(status.coded), *ahead(end)]
    target = 100 * projection.now.accuracy_for(plan.target, plan.measure)
    return chart(layers, width, height, end, (min(shown), max(shown)), target)


def _percents(projection: Projection, size: float) -> tuple[float, float, float]:
    estimate = projection.at(size).estimate()
    return 100 * estimate.value, 100 * estimate.low, 100 * estimate.high


def _fitted(fit: Fit, column: float) -> Curve:
    """The three take turns at the columns, so that none hides another."""
    first, every = {LOG_INVERSE: (4, 4), POWER: (6, 8), EXPONENTIAL: (10, 8)}[fit.formula]
    mark = FIT_MARKS[fit.formula]
    return Curve(lambda size: 100 * float(fit(size)), mark, "magenta", first * column, every)
