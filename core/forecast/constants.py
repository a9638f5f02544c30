"""The few numbers that the forecast has learned from public corpora.

`tests/benchmarks/forecast_fit.py` makes constants.json. Angles are on `Belief`'s scale, where 0.01
is about one point of accuracy.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from msgspec import json

FILE = Path(__file__).with_name("constants.json")


@dataclass(frozen=True)
class Constants:
    # The accuracy now
    stubborn: float
    """The labels at which the learner's confidences are moved half way to their correction."""
    noise: float
    """The error of n checks, as a multiple of the error of n independent trials."""
    picked_worth: float
    """The checks that one label picked for its uncertainty is worth."""
    model_doubt: float
    """How far confidences that were corrected on picked labels may be off, however many."""
    picked_bias: float
    """How much too low they are on average."""
    optimism: float
    """Over the root of the labels: how much too well the learner does on labels held out."""
    drift_doubt: float
    """The error added as uncertainty order makes the pool look easier than the checks."""
    skew_doubt: float
    """The error added when the labels that only train are unlike the checks."""
    outdated_doubt: float
    """The error that outdated checks add, as a multiple of the error in their share."""

    # The slope of the curve, against the logarithm of the labels: a weight for each signal
    plain: float
    rare: float
    last_gain: float
    skew: float
    picked_discount: float
    """How much those signs overstate the slope where the labels were picked for their doubt."""

    # Its course
    fade: float
    """The slope falls as the labels to the power of minus this."""
    depletion: float
    """The share of the rise that the confidences promise, as hard segments leave, that comes."""
    recovery: float
    """How much of what a late code has cost comes back, as new labels outvote the old."""

    # The doubt about it
    slope_doubt: float
    early_doubt: float
    """Over the root of the labels: the further doubt about a slope that rests on few."""
    gain_doubt: float
    depletion_doubt: float
    unread_doubt: float
    recovery_doubt: float


@cache
def fitted_for(learner: str) -> Constants:
    return json.decode(FILE.read_bytes(), type=dict[str, Constants])[family(learner)]


def family(learner: str) -> str:
    """Learners of one family have curves of like shape, and misjudge themselves alike."""
    kind = learner.split("-")[0]
    return kind if kind in ("auto", "bmc") else "linear"
