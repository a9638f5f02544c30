"""What guessing would score on the segments left: the commonest code, and kappa's chance."""

import math
from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.forecast.estimate import Belief
from codelearner.core.forecast.outlook import tail_means
from codelearner.core.forecast.plan import STOP_Z


@dataclass(frozen=True)
class Guessing:
    """Two segments-by-codes matrices for the pool sample. The last code is "none of these"."""

    coder: Floats
    """The chance that the coder would give each code."""
    machine: Flags

    @classmethod
    def of(cls, probabilities: Floats, chosen: Flags, right: Floats, multi: bool) -> "Guessing":
        """Where the machine's answer is all right or all wrong, `right` is the chance of it."""
        is_empty = ~chosen.any(axis=1)
        machine = np.column_stack([chosen, is_empty])
        if multi:
            none = (1 - probabilities).prod(axis=1)
            scale = np.where(is_empty, (1 - right) / np.maximum(1 - none, 1e-9), 1)
            coder = [probabilities * scale[:, None], np.where(is_empty, right, none)]
            return cls(np.column_stack(coder), machine)
        others = np.where(machine, 0, np.pad(probabilities, ((0, 0), (0, 1))) + 1e-9)
        others *= ((1 - right) / np.maximum(others.sum(axis=1), 1e-12))[:, None]
        return cls(np.where(machine, right[:, None], others), machine)

    def commonest(self) -> tuple[int, float]:
        """The best single guess's column, and its mean agreement with the coder."""
        sizes = self.coder.sum(axis=1, keepdims=True).clip(min=1)
        scores = (2 * self.coder / (1 + sizes)).mean(axis=0)
        return int(scores.argmax()), float(scores.max())

    def floor(self, accuracy: Belief) -> float:
        """The accuracy that is clearly above that guess's. The doubt is where they differ."""
        column, baseline = self.commonest()
        differ = 1 - np.mean(self.machine[:, column] & (self.machine.sum(axis=1) == 1))
        trials = 1 / (4 * accuracy.spread**2)
        variance = max(differ - (accuracy.value - baseline) ** 2, 0) + 1 / trials
        margin = STOP_Z * math.sqrt(variance / trials)
        return max(baseline, accuracy.value if not differ else 0) + margin

    def chances(self, queue: Rows, starts: Rows) -> Floats:
        """The agreement of coder and machine by chance, on the queue from each start on."""
        coder, machine = (tail_means(m[queue], starts) for m in (self.coder, 1.0 * self.machine))
        return np.asarray(2 * (coder * machine).sum(axis=1) / (coder + machine).sum(axis=1))
