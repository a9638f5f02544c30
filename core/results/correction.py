"""Prediction-powered inference: the machine's shares, corrected by its errors on the checks.

The estimator is that of Angelopoulos et al. (2023), for a finite pool that shrinks as it is coded.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from codelearner.core.arrays import Flags, Floats
from codelearner.core.forecast.estimate import z_score
from codelearner.core.results.reliability import LEVEL

_CHECKS_TO_CORRECT_FULLY = 10
_EXAMPLES_TO_TRUST = 10
_PRIOR = 1 / 3
"""Between Jeffreys' interval (1/2), too short for a rare code, and Clopper and Pearson's (0)."""
_TINY = 1e-9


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
    weights, worth = _weights(coded.checks, left)
    correction = weights @ (coded.labels - coded.chances)
    share = np.clip(guessed + correction, 0, 1)

    # The size of a plain random sample that would measure each share as well.
    labels, chances = coded.labels[coded.checks], coded.chances[coded.checks]
    spread = (len(pool) * pool.var(axis=0) + 1) / (len(pool) * share * (1 - share) + 1)
    unsampled = spread * (1 / len(pool) - 1 / left)
    size = 1 / (_unexplained(labels, chances, pool) / worth + unsampled)

    def lower_end(share: Floats, absent: Flags) -> Floats:
        end = betaincinv(size * share + _PRIOR, size * (1 - share) + 1 - _PRIOR, (1 - LEVEL) / 2)
        # A count has no noise at zero, but a machine's probabilities for an absent code have.
        usual = (chances * absent).sum(axis=0) / np.maximum(absent.sum(axis=0), 1)
        noise = z_score(LEVEL) * np.sqrt(np.mean(absent * (chances - usual) ** 2, axis=0) / worth)
        return np.asarray(np.round(left * np.clip(share - noise, 0, end)) / left)

    low, high = lower_end(share, ~labels), 1 - lower_end(1 - share, labels)
    value = np.clip(guessed + correction * min(1, checks / _CHECKS_TO_CORRECT_FULLY), 0, 1)
    return value, np.minimum(low, value), np.maximum(high, value)


def _unexplained(labels: Flags, chances: Floats, pool: Floats) -> Floats:
    """For each code, the variance of the machine's errors as a share of that of the labels.

    A rare code's few checks say little. So it starts from what the machine's own probabilities
    promise, or from what it achieves on all codes together if that is worse, and from one
    imaginary miss, in case this is a code that the machine cannot find.
    """
    errors, totals = (len(labels) * part.var(axis=0) for part in (labels - chances, labels))
    mean = pool.mean(axis=0)
    promised = ((pool * (1 - pool)).mean(axis=0) + _TINY) / (mean * (1 - mean) + _TINY)
    start = np.maximum(promised, (errors.sum() + 1) / (totals.sum() + 1))
    return np.asarray((errors + _EXAMPLES_TO_TRUST * start + 1) / (totals + _EXAMPLES_TO_TRUST + 1))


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
