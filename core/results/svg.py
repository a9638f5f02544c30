"""The few shapes that the report's charts are drawn with. Their looks are in report.css."""

import html
import math
import unicodedata
from collections.abc import Iterable

from codelearner.core.results.blocks import printable

WIDTH = 720
LETTER = 7
"""About how wide a letter of a label is."""

Point = tuple[float, float]


def escaped(text: str) -> str:
    return html.escape(printable(text))


def figure(shapes: Iterable[str], height: float, title: str, caption: str) -> str:
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {height:.0f}" role="img" aria-label="{escaped(title)}">'
        f"\n{''.join(shapes)}\n</svg>"
        f"<figcaption><b>{escaped(title)}.</b> {escaped(caption)}</figcaption></figure>"
    )


def line(points: Iterable[Point], style: str) -> str:
    return f'<polyline class="{style}" points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}"/>'


def dot(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3"/>'


def box(x: float, y: float, width: float, height: float, style: str, shade: float = 1) -> str:
    return (
        f'<rect class="{style}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'fill-opacity="{shade:.2f}"/>'
    )


def label(x: float, y: float, text: str, style: str = "middle", turn: int = 0) -> str:
    place = f"translate({x:.1f} {y:.1f})" + (f" rotate({turn})" if turn else "")
    return f'<text class="{style}" transform="{place}">{escaped(text)}</text>'


def span(text: str) -> int:
    """The room that a label takes, in letters."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def elided(text: str, letters: int) -> str:
    """Keeps both ends, since the names in a codebook often share their opening."""
    short, kept = text, min(len(text), letters) // 2
    while span(short) > letters:
        short, kept = f"{text[:kept]}\N{HORIZONTAL ELLIPSIS}{text[len(text) - kept :]}", kept - 1
    return short


def ticks(top: float) -> list[float]:
    """Round values from 0 to at least `top`."""
    unit = 10.0 ** math.floor(math.log10(top / 8))
    step = next(unit * times for times in (1, 2, 5, 10) if top / (unit * times) <= 8)
    return [step * index for index in range(math.ceil(top / step - 1e-9) + 1)]
