"""Prediction-powered inference: the machine's shares, corrected by its errors on the checks.

The estimator is that of Angelopoulos et al. (2023), for a finite pool that shrinks as it is coded.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from codelearner.core.arrays import Flags, Floats
from codelearner.core.results.reliability import LEVEL

_CHECKS_TO_CORRECT_FULLY = 10


@dataclass(frozen=True)
class Coded:
    """Coded segments, in the order in which they were coded."""

    labels: Flags
    chances: Floats
    """From a model that did not see the label."""
    checks: Flags


def corrected_shares(coded: Coded, pool: Floats, left: int) -> tuple[Floats, Floats, Floats]:
    """Each code's share of the `left` uncoded segments, with the ends of its 95% interval.

    `pool` holds the machine's probabilities for a random sample of those segments.
    """
    guessed, checks = pool.mean(axis=0), int(coded.checks.sum())
    if not checks:
        return guessed, np.zeros_like(guessed), np.ones_like(guessed)
    errors = coded.labels - coded.chances
    weights, worth = _weights(coded.checks, left)
    correction = weights @ errors
    share = np.clip(guessed + correction, 0, 1)

    # The variance of the machine's errors, as a share of the variance of the labels. One imaginary
    # miss keeps it near 1 for a code with too few checks to show that the machine can find it.
    unexplained = (checks * errors[coded.checks].var(axis=0) + 1) / (
        checks * coded.labels[coded.checks].var(axis=0) + 1
    )
    spread = (len(pool) * pool.var(axis=0) + 1) / (len(pool) * share * (1 - share) + 1)
    count = 1 / (unexplained / worth + spread * (1 / len(pool) - 1 / left))
    low, high = (
        np.round(left * betaincinv(count * share + 0.5, count * (1 - share) + 0.5, end)) / left
        for end in ((1 - LEVEL) / 2, (1 + LEVEL) / 2)
    )
    value = np.clip(guessed + correction * min(1, checks / _CHECKS_TO_CORRECT_FULLY), 0, 1)
    return value, np.minimum(low, value), np.maximum(high, value)


def _weights(checks: Flags, left: int) -> tuple[Floats, float]:
    """What each label's error says about the mean error on what is left, and how many checks
    drawn from an endless pool would say as much.

    A check speaks for all that was uncoded when it was drawn. The segments coded since then, hard
    ones above all, are no longer in the pool, so their errors are taken off again. With nothing
    but checks, the weights are equal.
    """
    uncoded = left + np.arange(len(checks), 0, -1.0)
    precision = checks / (uncoded * (uncoded - 1))
    say = precision / precision.sum()
    return (say * uncoded - np.cumsum(say)) / left, float(left**2 * precision.sum())
