"""What a report is made of, whether it goes to a terminal, to Markdown or to a page.

Every string is plain text. Each renderer escapes it for its own medium.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.wording import kappa_range
from codelearner.core.names import STEERING

UNDEFINED = "n/a"


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Grid:
    columns: Sequence[str]
    """Empty for a list of names and values, which needs no header."""
    rows: Sequence[Sequence[str]]
    numeric: bool = True
    """Whether the columns after the first hold figures."""


@dataclass(frozen=True)
class Picture:
    """A place for a chart, in the media that have them."""

    of: Literal["curve", "confusion", "prevalence"]


Block = Heading | Grid | Picture | str
"""A string is a paragraph."""


def percent(estimate: Estimate | None) -> str:
    if estimate is None:
        return UNDEFINED
    value, low, high = (f"{100 * x:.1f}" for x in (estimate.value, estimate.low, estimate.high))
    return f"{value}%" if estimate.low == estimate.high else f"{value}% ({low}-{high})"


def coefficient(estimate: Estimate | None) -> str:
    return kappa_range(estimate) if estimate else UNDEFINED


def day(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


def printable(text: str) -> str:
    """One line for a file, without the characters that would steer a terminal or reorder a page."""
    return STEERING.sub("\N{REPLACEMENT CHARACTER}", " ".join(text.split()))
