"""A figure with its interval, and the ways of making one."""

import math
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

CODING_LEVEL = 0.9
"""The share of intervals that should hold while coding. Reports ask for 0.95."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@cache
def z_score(level: float) -> float:
    """How many standard errors each side an interval needs, to hold this share of the time."""
    return NormalDist().inv_cdf((1 + level) / 2)


def wilson(hits: float, count: float, level: float = CODING_LEVEL) -> Estimate:
    """A share and its score interval (Wilson, 1927). The counts may be fractions."""
    if count <= 0:
        return Estimate(0.0, 0.0, 1.0)
    share, z = min(max(hits / count, 0.0), 1.0), z_score(level)
    pull = z * z / count
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return Estimate(share, max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))


@dataclass(frozen=True)
class Belief:
    """A share whose arcsine is normally distributed.

    On that scale the noise of a count is the same at any accuracy, and 100% can be reached.
    """

    angle: float
    spread: float

    @property
    def value(self) -> float:
        return self.at(0)

    def at(self, z: float) -> float:
        """The share that lies `z` standard errors above the likeliest."""
        return math.sin(min(max(self.angle + z * self.spread, 0), math.pi / 2)) ** 2

    def estimate(self, level: float = CODING_LEVEL) -> Estimate:
        z = z_score(level)
        return Estimate(self.value, self.at(-z), self.at(z))


def angle_of(share: float) -> float:
    return math.asin(math.sqrt(min(max(share, 0), 1)))
