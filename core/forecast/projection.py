"""The accuracy to expect at each number of labels from here on."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from codelearner.core.forecast.estimate import Belief


@dataclass(frozen=True)
class Projection:
    """Beliefs at rising sizes, from the labels so far to the end of the corpus."""

    order: str
    sizes: tuple[int, ...]
    beliefs: tuple[Belief, ...]

    def at(self, size: float) -> Belief:
        """Before its first size and after its last, it stays level."""
        after = bisect_right(self.sizes, size)
        if after in (0, len(self.sizes)):
            return self.beliefs[max(after - 1, 0)]
        start, end = self.sizes[after - 1 : after + 1]
        one, two = self.beliefs[after - 1 : after + 1]
        part = math.log(size / start) / math.log(end / start)
        return Belief(
            one.angle + part * (two.angle - one.angle),
            one.spread + part * (two.spread - one.spread),
        )

    def reaches(self, accuracy: float, z: float = 0) -> float:
        """The size at which the curve `z` standard errors up first gets there; else infinity."""
        points = [(size, b.at(z)) for size, b in zip(self.sizes, self.beliefs, strict=True)]
        if points[0][1] >= accuracy:
            return points[0][0]
        for (start, below), (end, above) in pairwise(points):
            if above >= accuracy:
                return float(start * (end / start) ** ((accuracy - below) / (above - below)))
        return math.inf
