"""The forecast as text: the panel under the coding screen, and the full view."""

import math
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from codelearner.core.forecast.plan import ABANDON, CONTINUE, FEWEST_CHECKS, STOP, TOO_EARLY, Plan
from codelearner.core.forecast.status import Status
from codelearner.core.forecast.wording import (
    count_range,
    duration,
    goal,
    kappa_range,
    percent,
    percent_range,
    rounded,
    score_range,
)
from codelearner.tui.display import shown
from codelearner.tui.forecast_chart import forecast_chart
from codelearner.tui.forecast_tables import codes_table, fits_table, future_table
from codelearner.tui.lines import filled, indented, wrapped

_STYLES = {TOO_EARLY: "bold", CONTINUE: "bold cyan", STOP: "bold green", ABANDON: "bold red"}
_SUMMARY_WIDTH = 28
_GAP = 2
_USUAL_PACE = 8
"""Seconds a label, assumed until the coder's own are known."""
_SMALLEST_CHART = 30, 5
_WIDEST_PROSE = 100
_NO_FORECAST = "No forecast yet: it comes with the first retrain."
_KEY = "* measured  + forecast  . 90% band  L, P, E the paper's fits"


def panel(
    status: Status | None, plan: Plan | None, pace: float | None, width: int, height: int
) -> list[Text]:
    """The chart and a summary side by side, in exactly `height` lines."""
    room = width - _SUMMARY_WIDTH - _GAP
    if not (status and plan):
        lines = wrapped(_NO_FORECAST, width, "dim")
    elif status.projection and room >= _SMALLEST_CHART[0] and height >= _SMALLEST_CHART[1]:
        drawn = forecast_chart(status, plan, room, height)
        pairs = zip_longest(drawn, _column(status, plan, pace, height), fillvalue=Text())
        lines = [Text.assemble(a, " " * (room + _GAP - len(a)) * bool(b), b) for a, b in pairs]
    else:
        lines = _without_chart(status, plan, pace, width, height)
    return _cut(filled(lines, height), width)


def full_view(
    status: Status | None, plan: Plan | None, pace: float | None, width: int, height: int
) -> list[Text]:
    """All that the forecast has to say. The verdict and the chart fit in `height`."""
    if not (status and plan):
        return wrapped(_NO_FORECAST, width, "dim")
    prose = min(width, _WIDEST_PROSE)
    top = [*_headline(status, plan, pace, prose), *wrapped(plan.reason, prose)]
    sections = [top, *(wrapped(f"Warning: {w}", prose, "yellow") for w in status.warnings)]
    if status.projection and width >= _SMALLEST_CHART[0]:
        rows = min(max(height - len(top) - 9, 10), 22)
        drawn = forecast_chart(status, plan, min(width, 120), rows, fits=True)
        sections.append([*drawn, *indented(wrapped(_KEY, prose - 4, "dim"), 4)])
    sections.append([line for fact in _facts(status, plan, pace) for line in wrapped(fact, prose)])
    sections.append([line for tip in plan.advice for line in wrapped(shown(tip, True), prose)])
    if status.projection:
        sections += [future_table(status, plan, pace, width), fits_table(status, prose)]
        sections.append(codes_table(status, width))
    if status.features:
        sections.append(wrapped(f"The machine uses {shown(status.features, True)}.", prose, "dim"))
    return _cut([line for part in sections if part for line in (Text(), *part)][1:], width)


def _outlook(status: Status, plan: Plan, pace: float | None) -> list[str]:
    """What follows the verdict, in phrases that each fit the summary's column."""
    more, projection = plan.remaining, status.projection
    if not status.left:
        return ["nothing left to code"]
    if not projection and math.isinf(plan.wait):
        return ["too few segments for an estimate:", "code them by hand"]
    if not (projection and more):
        return [f"{plan.wait:.0f} more {'label' if plan.wait == 1 else 'labels'} to an estimate"]
    if plan.verdict == TOO_EARLY:
        return ["a code is new:", f"{plan.wait:.0f} more to a verdict"]
    if plan.verdict == STOP:
        return ["the machine can code", f"the other {status.left:,}"]
    if plan.verdict == ABANDON:
        bought = score_range(projection.at(plan.budget).estimate(plan.measure), plan.measure)
        is_spent = plan.budget <= status.coded
        spent = ["the budget is spent,", f"short of {goal(plan.target, plan.measure)}"]
        return spent if is_spent else [f"{plan.budget:,} labels would buy", bought]
    if not projection.meets(plan.target, plan.measure, by=plan.budget):
        return [f"{goal(plan.target, plan.measure)} will probably take", "more than the budget"]
    if projection.now.score(plan.measure) < plan.target:
        time = f"some {duration(more.value * (pace or _USUAL_PACE))}"
        first, rest = (
            f"about {rounded(more.value):,} more labels",
            [f"({count_range(more)}),", time],
        )
        return [first, *([" ".join(rest)] if len(" ".join(rest)) <= _SUMMARY_WIDTH else rest)]
    is_guessing = projection.now.score("accuracy") <= status.floor
    state = "no better than a guess yet" if is_guessing else "likely at the target"
    if math.isinf(plan.wait):
        return [state] if is_guessing else [f"{state},", "but too near to be sure"]
    return [f"{state},", f"about {rounded(plan.wait):,} more to be sure"]


def _by_hand(status: Status, pace: float | None) -> str:
    time = duration(status.left * (pace or _USUAL_PACE))
    if not status.left:
        return ""
    return f"the rest by hand: {time}" if pace else f"by hand: {time} at {_USUAL_PACE} s each"


def _column(status: Status, plan: Plan, pace: float | None, height: int) -> list[Text]:
    """The summary beside the chart. Each line has a rank, and the last ranks go first."""
    assert status.accuracy and status.kappa and status.baseline is not None
    is_kappa = plan.measure == "kappa"
    accuracy, kappa = percent_range(status.accuracy), f"kappa {kappa_range(status.kappa)}"
    ranked = [
        (0, Text(kappa if is_kappa else f"now {accuracy}", "bold")),
        (5, Text(f"accuracy {accuracy}" if is_kappa else kappa)),
        (4, Text(f"commonest code {percent(status.baseline)}")),
        (6, Text()),
        (0, Text(plan.verdict.upper(), _STYLES[plan.verdict])),
        *((1, Text(phrase)) for phrase in _outlook(status, plan, pace)),
        *[(3, Text(f"{plan.sooner} order is faster", "cyan"))] * bool(plan.sooner),
        (2, Text(_by_hand(status, pace), "dim")),
    ]
    kept = sorted(sorted(range(len(ranked)), key=lambda index: ranked[index][0])[:height])
    lines = [ranked[index][1] for index in kept]
    for sentence in (plan.reason, *plan.advice) if len(lines) + 2 < height else ():
        paragraph = [Text(), *wrapped(shown(sentence, True), _SUMMARY_WIDTH, "dim")]
        if len(lines) + len(paragraph) <= height:
            lines += paragraph
    return lines


def _headline(status: Status, plan: Plan, pace: float | None, width: int) -> list[Text]:
    lines = wrapped(f"{plan.verdict.upper()}  {' '.join(_outlook(status, plan, pace))}", width)
    lines[0].stylize(_STYLES[plan.verdict], 0, len(plan.verdict))
    return lines


def _without_chart(
    status: Status, plan: Plan, pace: float | None, width: int, height: int
) -> list[Text]:
    lines = _headline(status, plan, pace, width)
    if len(lines) > height:  # half a range would mislead
        lines = [Text(plan.verdict.upper(), _STYLES[plan.verdict])]
    if status.projection and status.baseline is not None:
        now = score_range(status.projection.now.estimate(plan.measure), plan.measure)
        extras = [
            f"now {now}",
            _by_hand(status, pace),
            f"commonest code {percent(status.baseline)}",
        ]
    else:
        extras = [f"{status.checks} of {FEWEST_CHECKS} random checks", _by_hand(status, pace)]
    if len(lines) < height:
        lines.append(Text())
    for extra in filter(None, extras):
        gap = "   " * bool(lines[-1])
        if len(lines[-1]) + len(gap + extra) <= width:
            lines[-1].append(gap + extra)
        elif len(extra) <= width:
            lines.append(Text(extra))
    return lines


def _facts(status: Status, plan: Plan, pace: float | None) -> list[str]:
    skipped = f", {status.skipped:,} skipped" if status.skipped else ""
    facts = [
        f"{status.coded:,} of {status.segments:,} coded ({status.checks:,} checks){skipped}, "
        f"{status.order} order. Target {goal(plan.target, plan.measure)}, budget {plan.budget:,}."
    ]
    if status.accuracy and status.kappa and status.baseline is not None:
        facts += [
            f"{'Set F1' if status.multi else 'Accuracy'} now {percent_range(status.accuracy)}, "
            f"kappa {kappa_range(status.kappa)}, with 90% intervals.",
            f"Always guessing {shown(status.commonest, True)} would score "
            f"{percent(status.baseline)}.",
        ]
    if plan.verdict == CONTINUE and 0 < plan.wait < math.inf:
        facts.append(f"Being sure of the target may take about {rounded(plan.wait):,} more labels.")
    if status.left:
        time = duration(status.left * (pace or _USUAL_PACE))
        speed = "your pace" if pace else f"{_USUAL_PACE} seconds a label"
        facts.append(f"Coding the other {status.left:,} by hand would take {time} at {speed}.")
    return facts


def _cut(lines: list[Text], width: int) -> list[Text]:
    for line in lines:
        if cell_len(line.plain) > width:
            line.truncate(width)
    return lines
