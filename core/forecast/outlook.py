"""The accuracy to come: what the machine will learn, and which segments will be left to it.

The log-inverse formula rises by b for each unit of ln(x). The forecast keeps that form, but starts
from the accuracy now, corrects b by signs of how much is still to be learned, and lets it fade.
"""

from typing import NamedTuple, Self

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.forecast.constants import Constants
from codelearner.core.forecast.observations import Observations
from codelearner.core.forecast.present import Present, Tally
from codelearner.core.serving import CHECK_EVERY

_LAST_SHARE = 0.9
"""The forecast ends when this share of what is left has been coded by hand."""
_STEP = 1.15


def sizes_ahead(coded: int, left: int) -> Rows:
    last = coded + int(_LAST_SHARE * left)
    count = int(np.log(last / coded) / np.log(_STEP)) + 8
    return np.unique(np.geomspace(coded, last, count).round().astype(np.int64))


def served(seen: Observations, order: str, sizes: Rows) -> tuple[Rows, Rows]:
    """The pool sample in the order's queue, and how far the queue has got at each size."""
    if order == "random" or not seen.left:
        return np.arange(len(seen.pool)), np.zeros(len(sizes), np.int64)
    # The checks thin the pool evenly, while the other labels eat into it from the front.
    kept = (1 - (sizes - seen.coded) / seen.left) ** (1 - 1 / CHECK_EVERY)
    queue = seen.by_doubt if order == "uncertainty" else np.arange(len(seen.pool))
    return queue, ((1 - kept) * len(queue)).astype(np.int64)


def tail_means(values: Floats, starts: Rows) -> Floats:
    """The mean of the values from each start on."""
    sums = np.cumsum(values[::-1], axis=0, dtype=float)[::-1][starts]
    return np.asarray((sums.T / (len(values) - starts)).T)


def depletion(seen: Observations, now: Present, order: str, sizes: Rows) -> Floats:
    """How the accuracy would change if the machine learned nothing more."""
    queue, starts = served(seen, order, sizes)
    angles = np.arcsin(np.sqrt(tail_means(now.pool[queue], np.append(starts, 0))))
    return np.asarray(angles[:-1] - angles[-1])


class Inputs(NamedTuple):
    """What a forecast rests on. To fit the constants, each field holds many cases at once."""

    tally: Tally
    useful: float
    more: Rows
    """The further labels at each size."""
    easier: Floats
    outvoted: Floats
    """How far the share of labels that lack a late code has fallen at each size."""
    luck: Floats
    """The variance of the accuracy on only so many segments left."""
    unread: Floats
    """In file order, the scope for surprises: how unlike the rest the part already read is, times
    the root of the share still to be read."""
    # The signs of how steep the curve is, each named for its weight in `Constants`
    plain: float
    rare: float
    last_gain: float
    skew: float
    """In the other orders, how much of the corpus the labels have passed over."""

    @classmethod
    def of(cls, seen: Observations, now: Present, order: str, sizes: Rows) -> Self:
        more = sizes - seen.coded
        return cls(
            now.tally,
            seen.useful,
            more,
            easier=depletion(seen, now, order, sizes),
            outvoted=seen.misleading * more / sizes,
            luck=now.tally.dispersion / (4 * (seen.left - more)) if seen.left else 0.0 * more,
            plain=seen.plain_slope,
            rare=seen.rare,
            last_gain=seen.last_gain,
            skew=0 if order == "file" else seen.skew,
            unread=seen.skew * np.sqrt(more / max(seen.left, 1)) * (order == "file"),
        )


def course(inputs: Inputs, constants: Constants) -> tuple[Floats, Floats]:
    """The angle and spread of the accuracy at each size."""
    angle, variance = inputs.tally.level(constants)
    slope = (
        constants.plain * inputs.plain
        + constants.rare * inputs.rare
        + constants.last_gain * inputs.last_gain
        + constants.skew * inputs.skew
    ) * (1 - constants.picked_discount * inputs.tally.picked_share)
    growth = 1 + inputs.more / inputs.useful
    reach = (1 - growth**-constants.fade) / constants.fade
    easier, recovered = constants.depletion * inputs.easier, constants.recovery * inputs.outvoted
    angle = angle + easier + recovered
    room = np.maximum(np.pi / 2 - angle, 1e-9)
    gain = -room * np.expm1(-np.maximum(slope, 0) * reach / room)
    slope_variance = constants.slope_doubt**2 + constants.early_doubt**2 / inputs.useful
    variance = (
        variance
        + inputs.luck
        + slope_variance * np.log(growth) ** 2
        + (constants.gain_doubt * gain) ** 2
        + (constants.depletion_doubt * easier) ** 2
        + (constants.unread_doubt * inputs.unread) ** 2
        + (constants.recovery_doubt * inputs.outvoted) ** 2
    )
    return np.minimum(angle + gain, np.pi / 2), np.sqrt(variance)
