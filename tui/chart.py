"""A chart in plain ASCII: points, curves, a band and a target, on a scale of percent."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

_MARGIN = 4
"""The columns that the scale and the axis take."""
_Y_STEPS = (1, 2, 3, 4, 5, 8, 10, 15, 20, 25, 50, 100)
_TICK_ROOM = 7


@dataclass(frozen=True)
class Points:
    points: Sequence[tuple[float, float]]
    mark: str = "*"
    style: str = ""


@dataclass(frozen=True)
class Curve:
    """Drawn in every `every`th column from `start` on. Where it leaves the chart, it is cut."""

    at: Callable[[float], float]
    mark: str = "+"
    style: str = ""
    start: float = 0
    every: int = 1


@dataclass(frozen=True)
class Band:
    at: Callable[[float], tuple[float, float]]
    mark: str = "."
    style: str = ""
    start: float = 0


Layer = Points | Curve | Band


def chart(
    layers: Sequence[Layer],
    width: int,
    height: int,
    x_max: float,
    y_range: tuple[float, float],
    target: float | None = None,
) -> list[Text]:
    """Exactly `height` lines (from 4), the last two being the x axis. Later layers lie on top.

    The y values are percentages. The scale takes in `y_range` and the target, on round steps.
    """
    columns, rows = width - _MARGIN, height - 2
    target = None if target is None else round(target)
    top, step = _scale(*y_range, target, rows)
    cells = [[(" ", "")] * columns for _ in range(rows)]
    x_step = max(x_max, 1) / (columns - 1)

    def row_of(y: float) -> int:
        return round((top - y) / step)

    def put(column: int, row: int, mark: str, style: str) -> None:
        if 0 <= row < rows and 0 <= column < columns:
            cells[row][column] = (mark, style)

    def draw(layer: Layer) -> None:
        if isinstance(layer, Points):
            for x, y in layer.points:
                put(round(x / x_step), row_of(y), layer.mark, layer.style)
            return
        first = round(layer.start / x_step)
        for column in range(first, columns, layer.every if isinstance(layer, Curve) else 1):
            found = layer.at(max(column * x_step, layer.start))
            low, high = found if isinstance(found, tuple) else (found, found)
            for row in range(max(row_of(high), 0), min(row_of(low) + 1, rows)):
                put(column, row, layer.mark, layer.style)

    for layer in layers:
        if isinstance(layer, Band):
            draw(layer)
    if target is not None:
        for column in range(0, columns, 2):
            put(column, row_of(target), "-", "yellow")
    for layer in layers:
        if not isinstance(layer, Band):
            draw(layer)

    if target is not None:
        _name_target(cells[row_of(target)])
    lines = [_line(top - index * step, row) for index, row in enumerate(cells)]
    axis = Text(" " * (_MARGIN - 1) + "+" + "-" * columns, "dim")
    return [*lines, axis, Text(_ticks(x_step, columns), "dim")]


def _scale(low: float, high: float, target: int | None, rows: int) -> tuple[int, int]:
    """The top row's value, and the finest step between rows that shows it all.

    The target has a row to itself, so that the scale beside it does not misstate it.
    """
    anchor = 100 if target is None else target
    if target is not None:
        low, high = min(low, target), max(high, target)
    for step in _Y_STEPS:
        above, below = round((high - anchor) / step), round((anchor - low) / step)
        if above + below < rows:
            break
    spare = max(rows - 1 - above - below, 0)
    above += max(0, min(spare // 2, (100 - anchor) // step - above))
    return anchor + step * min(above, rows - 1), step


def _name_target(row: list[tuple[str, str]]) -> None:
    """At whichever end of its row nothing else is drawn but the band."""
    name = [(letter, "yellow") for letter in " target "]
    for place in (slice(len(name)), slice(-len(name), None)):
        if all(mark in " -." for mark, _ in row[place]):
            row[place] = name
            return


def _line(value: int, cells: list[tuple[str, str]]) -> Text:
    line = Text()
    line.append(f"{value:3}|" if 0 <= value <= 100 else "   |", "dim")
    for style, run in groupby(cells, lambda cell: cell[1]):
        line.append("".join(mark for mark, _ in run), style)
    line.rstrip()
    return line


def _ticks(x_step: float, columns: int) -> str:
    least = max(_TICK_ROOM * x_step, 1)
    unit = 10 ** math.floor(math.log10(least))
    every = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    line = ""
    for x in range(0, round(x_step * (columns - 1)) + 1, every):
        name = f"{x:,}"
        start = min(_MARGIN + round(x / x_step) - len(name) // 2, _MARGIN + columns - len(name))
        if start > len(line):
            line = line.ljust(start) + name
    return line
