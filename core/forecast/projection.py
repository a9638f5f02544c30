"""The accuracy to expect at each number of labels from here on."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

from codelearner.core.forecast.estimate import CODING_LEVEL, Belief, Estimate, angle_of, z_score


class Step(NamedTuple):
    size: float
    """Labels in all."""
    angle: float
    spread: float
    """With `angle`, the `Belief` about accuracy."""
    chance: float
    """The agreement that Cohen's kappa puts down to chance."""

    def score(self, measure: str, z: float = 0) -> float:
        """The accuracy or kappa that lies `z` standard errors above the likeliest."""
        accuracy = Belief(self.angle, self.spread).at(z)
        if measure != "kappa":
            return accuracy
        return max((accuracy - self.chance) / (1 - self.chance), -1) if self.chance < 1 else 0.0

    def accuracy_for(self, target: float, measure: str) -> float:
        """The accuracy that would meet a target."""
        return self.chance + target * (1 - self.chance) if measure == "kappa" else target

    def chance_below(self, target: float, measure: str) -> float:
        return NormalDist(self.angle, self.spread).cdf(angle_of(self.accuracy_for(target, measure)))

    def estimate(self, measure: str = "accuracy", level: float = CODING_LEVEL) -> Estimate:
        z = z_score(level)
        return Estimate(*(self.score(measure, side * z) for side in (0, -1, 1)))


@dataclass(frozen=True)
class Projection:
    """Steps of rising size, from the labels so far to near the end of the corpus."""

    order: str
    steps: tuple[Step, ...]

    @property
    def now(self) -> Step:
        return self.steps[0]

    @property
    def sizes(self) -> list[float]:
        return [step.size for step in self.steps]

    def at(self, size: float) -> Step:
        """Before its first step and after its last, it stays level."""
        after = bisect_right(self.steps, size, key=lambda step: step.size)
        if after in (0, len(self.steps)):
            return self.steps[max(after - 1, 0)]
        one, two = self.steps[after - 1 : after + 1]
        part = math.log(size / one.size) / math.log(two.size / one.size)
        return Step(size, *(a + part * (b - a) for a, b in zip(one[1:], two[1:], strict=True)))

    def labels_to(self, target: float, measure: str, z: float = 0) -> float:
        """Further labels until the curve `z` standard errors up gets there; else infinity."""
        points = [(step.size, step.score(measure, z)) for step in self.steps]
        if points[0][1] >= target:
            return 0.0
        for (start, below), (end, above) in pairwise(points):
            if above >= target:
                part = (target - below) / (above - below)
                return float(start * (end / start) ** part - self.now.size)
        return math.inf

    def meets(self, target: float, measure: str, by: int) -> bool:
        """Whether it is likelier than not to get there with this many labels in all."""
        return self.labels_to(target, measure) <= max(by - self.now.size, 0)

    def remaining(self, target: float, measure: str) -> Estimate:
        """The range is where the band's edges meet the target, so it may run from 0 to never.

        The count is for the curves between those two fates: the middle one of those that are short
        of the target now and get there. It is "never" only if that is likelier than not.
        """
        edge = z_score(CODING_LEVEL)
        low, middle, high = (self.labels_to(target, measure, z) for z in (edge, 0, -edge))
        if not high or math.isinf(middle):
            return Estimate(middle, low, high)
        short = [step.chance_below(target, measure) for step in self.steps]
        z = NormalDist().inv_cdf((short[0] + min(short)) / 2)
        return Estimate(self.labels_to(target, measure, min(max(z, -edge), edge)), low, high)
