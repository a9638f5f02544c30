"""The few numbers that the forecast has learned from public corpora.

`tests/benchmarks/forecast_fit.py` makes constants.json. Angles are on `Belief`'s scale, where 0.01
is about one point of accuracy.
"""

from dataclasses import dataclass
from pathlib import Path

import orjson

FILE = Path(__file__).with_name("constants.json")


@dataclass(frozen=True)
class Constants:
    # The accuracy now
    noise: float
    """The error of n checks, as a multiple of the error of n independent trials."""
    picked_worth: float
    """The checks that one label picked for its uncertainty is worth."""
    model_doubt: float
    """How far confidences that were corrected on picked labels may be off, however many."""
    picked_bias: float
    """How much too low they are on average."""
    optimism: float
    """Over the root of the labels: how much a learner that tunes itself on them flatters itself."""
    skew_doubt: float
    """The error added when the labels that only train are unlike the checks."""

    # The slope of the curve, against the logarithm of the labels: a weight for each signal
    base: float
    plain: float
    rare: float
    churn: float
    regret: float
    skew: float

    # Its course
    fade: float
    """The slope falls as the labels to the power of minus this."""
    depletion: float
    """The share of the rise that the confidences promise, as hard segments leave, that comes."""

    # The doubt about it
    slope_doubt: float
    gain_doubt: float
    depletion_doubt: float
    skew_slope_doubt: float


FITTED = Constants(**orjson.loads(FILE.read_bytes()))
