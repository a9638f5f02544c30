"""Agreement on a codebook that is a rating scale, where a near miss is better than a far one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.forecast.estimate import Estimate, wilson
from codelearner.core.results.reliability import LEVEL, bootstrap
from codelearner.core.store.codebook import Code


@dataclass(frozen=True)
class ScaleAgreement:
    segments: int
    r: Estimate | None
    """Pearson's. None if a rater only ever gave one point."""
    exact: Estimate
    adjacent: Estimate
    """The share of segments whose ratings are the same or one point of the scale apart."""
    weighted_kappa: Estimate | None
    """With quadratic weights."""


def scale_points(codes: Iterable[Code]) -> dict[Code, float]:
    """The codes in order with their values: their names if all are numbers, else 0, 1, 2..."""
    numbers = {code: _number(code.name) for code in codes}
    if all(map(math.isfinite, numbers.values())):
        return dict(sorted(numbers.items(), key=lambda item: item[1]))
    return {code: float(place) for place, code in enumerate(numbers)}


def scale_agreement(
    pairs: Iterable[tuple[Sequence[Code], Sequence[Code]]], codes: Iterable[Code]
) -> ScaleAgreement | None:
    """Compares two raters on the segments to which each gave one of `codes` and no other."""
    points = scale_points(codes)
    place: dict[Sequence[Code], int] = {(code,): index for index, code in enumerate(points)}
    ratings = np.array([(place[a], place[b]) for a, b in pairs if a in place and b in place])
    if not len(ratings):
        return None
    values = np.array(list(points.values()))

    def statistics(patterns: Rows, weights: Floats) -> Floats:
        # Measured from the first rating, a rater who never varies has a variance of exactly 0.
        origin = values[patterns[0]]
        first, second = (values[patterns] - origin).T
        mean = weights / weights.sum(axis=1, keepdims=True)
        a, b = mean @ first, mean @ second
        spread_a, spread_b = mean @ first**2 - a**2, mean @ second**2 - b**2
        together, offset = mean @ (first * second) - a * b, a - b + origin[0] - origin[1]
        r = np.clip(together / np.sqrt(spread_a * spread_b), -1, 1)
        return np.array([r, 2 * together / (spread_a + spread_b + offset**2)])

    r, weighted_kappa = bootstrap(statistics, ratings, len(points))
    apart = np.abs(ratings[:, 0] - ratings[:, 1])
    exact, adjacent = (wilson(int((apart <= most).sum()), len(apart), LEVEL) for most in (0, 1))
    return ScaleAgreement(len(ratings), r, exact, adjacent, weighted_kappa)


def _number(name: str) -> float:
    try:
        return float(name.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return math.nan
