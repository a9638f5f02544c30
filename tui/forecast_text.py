"""The forecast as text: the panel under the coding screen, and the full view."""

import math
import textwrap
from itertools import zip_longest

from rich.text import Text

from codelearner.core.forecast.plan import ABANDON, CONTINUE, STOP, TOO_EARLY, Plan
from codelearner.core.forecast.status import Status
from codelearner.core.forecast.wording import count_range, duration, percent_range, rounded
from codelearner.tui.chart import Band, Curve, Layer, Points, chart

_COLOURS = {TOO_EARLY: "", CONTINUE: "cyan", STOP: "green", ABANDON: "red"}
_SUMMARY_WIDTH = 28


def panel(
    status: Status | None, plan: Plan | None, pace: float | None, width: int, height: int
) -> Text:
    """The chart and a summary side by side, in exactly `height` lines."""
    lines = [Text("No forecast yet.")]
    if status and plan:
        lines = [Text(plan.verdict.upper(), f"bold {_COLOURS[plan.verdict]}")]
        if status.accuracy:
            lines.append(Text(f"now {percent_range(status.accuracy)}"))
        if plan.remaining and 0 < plan.remaining.value < math.inf:
            more = plan.remaining
            time = f", some {duration(more.value * pace)}" if pace else ""
            lines += [Text(f"about {rounded(more.value):,} more labels")]
            lines += [Text(f"({count_range(more)}){time}")]
        if status.projection and height >= 5 and width >= 60:
            room = width - _SUMMARY_WIDTH - 2
            drawn = _chart(status, plan, room, height)
            pairs = zip_longest(drawn, lines, fillvalue=Text())
            lines = [Text.assemble(a, " " * (room + 2 - len(a)), b) for a, b in pairs]
    lines = [*lines, *[Text()] * height][:height]
    return Text("\n").join(line[:width] for line in lines)


def full_view(
    status: Status | None, plan: Plan | None, pace: float | None, width: int, height: int
) -> Text:
    reason = textwrap.fill(plan.reason, width) if plan else ""
    return Text("\n").join([panel(status, plan, pace, width, min(height, 14)), Text(reason)])


def _chart(status: Status, plan: Plan, width: int, height: int) -> list[Text]:
    projection = status.projection
    assert projection

    def band(size: float) -> tuple[float, float]:
        estimate = projection.at(size).estimate()
        return 100 * estimate.low, 100 * estimate.high

    layers: list[Layer] = [
        Band(band, ".", "dim", status.coded),
        Curve(lambda size: 100 * projection.at(size).value, "+", "cyan", status.coded, 2),
        Points([(size, 100 * share) for size, share in status.curve], "*", "bold"),
    ]
    end = 4 * status.coded
    return chart(layers, width, height, end, (band(0)[0] - 15, band(end)[1]), 100 * plan.target)
