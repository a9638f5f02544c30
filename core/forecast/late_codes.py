"""Codes that came into use late, so that earlier segments of theirs may carry other codes.

A coder adds a code either on meeting its first segment, which leaves the earlier labels right, or
on seeing that some of them belong to it. Only the checks that follow can tell which: the two
accounts are weighed by Bayes' rule, with a beta prior on the code's share.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import betaln, expit, logit

from codelearner.core.arrays import Flags, Floats, Rows

_IF_ADDED = 0.5
"""The chance that one of the codes added along the way was missed until then."""
_IF_UNUSED = 0.001
"""The same for each code that was on offer from the start."""
_GONE_BACK = 3
"""With this many earlier labels, the coder has been back through them, as after a split."""
_USES = 0.5
"""The imaginary uses in the prior, against the root of the number of codes for other labels."""


@dataclass(frozen=True)
class LateCodes:
    """Each array has an entry for each code."""

    starts: Rows
    """The place among the labels at which it was added or else first used."""
    chance: Floats
    """That it was missed before then."""
    share: Floats
    """If so, the share of the earlier labels that should have had it."""
    variance: Floats

    @classmethod
    def of(cls, labels: Flags, checks: Rows, added_after: Rows) -> Self:
        recoded = (labels & (np.arange(len(labels))[:, None] < added_after)).sum(axis=0)
        is_added = (added_after > 0) & (recoded < _GONE_BACK)
        firsts = np.where(labels.any(axis=0), labels.argmax(axis=0), len(labels))
        starts = np.where(is_added, added_after, firsts)
        given, places = labels[checks], checks[:, None]
        # The label that set the start would have the code on either account, so it tells nothing.
        before, since = places < starts, (places > starts) | ((places == starts) & ~given)
        (early, early_not), (late, late_not) = (
            ((part & given).sum(axis=0), (part & ~given).sum(axis=0)) for part in (before, since)
        )
        others = np.sqrt(labels.shape[1])

        def likelihood(uses: Rows, rest: Rows, prior_uses: float, prior_rest: Floats) -> Floats:
            return np.asarray(
                betaln(prior_uses + uses, prior_rest + rest) - betaln(prior_uses, prior_rest)
            )

        if_missed = likelihood(late, late_not, _USES, others)
        if_right = likelihood(late, late_not, _USES + early, others + early_not)
        prior = np.where(is_added, _IF_ADDED / max(is_added.sum(), 1), _IF_UNUSED)
        chance = expit(logit(prior) + if_missed - if_right)
        count = late + late_not + _USES + others
        share = (late + _USES) / count
        lacking = (share - early / (early + early_not).clip(min=1)).clip(min=0)
        return cls(
            starts, chance * (is_added | (chance > 0.5)), lacking, share * (1 - share) / (count + 1)
        )

    def among(self, places: Rows) -> tuple[float, float]:
        """The share of these labels that would be given another code today, and its error."""
        earlier = np.mean(places[:, None] < self.starts, axis=0)
        means = self.chance * self.share
        variances = self.chance * (self.share**2 + self.variance) - means**2
        return float(earlier @ means), float(np.sqrt(earlier**2 @ variances))
