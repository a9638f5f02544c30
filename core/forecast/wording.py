"""Figures in words, rounded to what is known."""

import math

from codelearner.core.forecast.estimate import Estimate


def percent(share: float) -> str:
    return f"{100 * share:.0f}%"


def percent_range(estimate: Estimate) -> str:
    """As in "71% (66-76)"."""
    return f"{percent(estimate.value)} ({100 * estimate.low:.0f}-{100 * estimate.high:.0f})"


def kappa_range(estimate: Estimate) -> str:
    value, low, high = (f"{round(part, 2) + 0.0:.2f}" for part in vars(estimate).values())
    return f"{value} ({low}{' to ' if low.startswith('-') else '-'}{high})"


def score_range(estimate: Estimate, measure: str) -> str:
    return f"kappa {kappa_range(estimate)}" if measure == "kappa" else percent_range(estimate)


def goal(target: float, measure: str) -> str:
    return f"kappa {target:.2f}" if measure == "kappa" else f"{100 * target:.4g}%"


def rounded(count: float) -> int:
    """To a step of a tenth to a half of the count, and at least 10: 347 is 350."""
    if count < 100:
        return 10 * max(round(count / 10), int(count > 0))
    unit = 10 ** int(math.log10(count))
    step = unit // 2 if count < 5 * unit else unit
    return int(step * round(count / step))


def count_range(estimate: Estimate) -> str:
    """As in "150-900"."""
    if math.isinf(estimate.low):
        return "out of reach"
    if math.isinf(estimate.high):
        return f"{rounded(estimate.low):,} to never"
    return f"{rounded(estimate.low):,}-{rounded(estimate.high):,}"


def duration(seconds: float) -> str:
    minutes = seconds / 60
    if minutes < 10:
        return f"{max(round(minutes), 1)} min"
    if minutes < 90:
        return f"{5 * round(minutes / 5)} min"
    hours = minutes / 60
    return f"{round(2 * hours) / 2:g} h" if hours < 20 else f"{rounded(hours):,} h"
