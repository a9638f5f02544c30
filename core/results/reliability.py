"""How well raters agree: percent agreement, kappa and alpha, with 95% intervals.

Ratings are a segments-by-raters matrix of category numbers, with `MISSING` where a rater gave
none. A coefficient's interval comes from the Bayesian bootstrap over segments, with one imaginary
segment added: a disagreement for the lower end and an agreement for the upper. Without it a rare
code, or a sample with no disagreement, would get no width at all.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.forecast.estimate import Estimate, wilson

LEVEL = 0.95
MISSING = -1
_DRAWS = 2000
_BLOCK_CELLS = 2_000_000

Statistics = Callable[[Rows, Floats], Floats]
"""From distinct rows of ratings and draws-by-rows weights to a figures-by-draws matrix."""


@dataclass(frozen=True)
class Reliability:
    segments: int
    percent: Estimate
    """The share of pairs of raters who agree, on the average segment."""
    kappa: Estimate | None
    """Cohen's, or for more than two raters Conger's. None if only one category was ever used."""
    alpha: Estimate | None
    """Krippendorff's, for nominal data."""


def ratings_of(answers: Iterable[Mapping[str, Hashable]], raters: Sequence[str]) -> Rows:
    """Numbers the distinct answers, which come by rater for each segment."""
    numbers: dict[Hashable, int] = {}
    rows = [
        [numbers.setdefault(given[r], len(numbers)) if r in given else MISSING for r in raters]
        for given in answers
    ]
    return np.array(rows, np.int64).reshape(-1, len(raters))


def reliability(ratings: Rows) -> Reliability:
    """Every segment needs at least two ratings, and every rater at least one."""
    categories = max(2, int(ratings.max()) + 1)
    kappa, alpha = bootstrap(_coefficients, ratings, categories)
    return Reliability(len(ratings), mean_share(_pairs_agreeing(ratings)), kappa, alpha)


def mean_share(scores: Floats) -> Estimate:
    """Wilson's interval. Partial scores vary less than hits and misses, so count for more."""
    padded = np.append(scores, [0, 1])
    trials = len(scores) * float(padded.mean() * (1 - padded.mean()) / padded.var())
    return wilson(float(scores.mean()) * trials, trials, LEVEL)


def bootstrap(statistics: Statistics, ratings: Rows, categories: int) -> list[Estimate | None]:
    """Each figure with its interval, or None where it is not defined."""
    seen, counts = np.unique(ratings, axis=0, return_counts=True)
    agreeing = np.repeat(np.arange(categories)[:, None], ratings.shape[1], axis=1)
    differing = (agreeing + np.arange(ratings.shape[1]) % 2) % categories
    shapes = np.append(counts, np.full(categories, 1 / categories))
    rng = np.random.default_rng(0)
    block = max(1, _BLOCK_CELLS // (len(shapes) * ratings.shape[1]))
    lows, highs = [], []
    with np.errstate(divide="ignore", invalid="ignore"):
        values = statistics(seen, counts[None].astype(float))[:, 0]
        for left in range(_DRAWS, 0, -block):
            weights = rng.gamma(shapes, size=(min(block, left), len(shapes)))
            lows.append(statistics(np.concatenate([seen, differing]), weights))
            highs.append(statistics(np.concatenate([seen, agreeing]), weights))
    return list(map(_spanning, values.tolist(), np.hstack(lows), np.hstack(highs)))


def _spanning(value: float, lows: Floats, highs: Floats) -> Estimate | None:
    if not np.isfinite(value):
        return None
    low = float(np.quantile(lows[np.isfinite(lows)], (1 - LEVEL) / 2))
    high = float(np.quantile(highs[np.isfinite(highs)], (1 + LEVEL) / 2))
    return Estimate(value, min(low, value), max(min(high, 1), value))


def _pairs_agreeing(ratings: Rows) -> Floats:
    """For each segment, the share of the pairs of its raters who gave the same category."""
    given = ratings != MISSING
    size = given.sum(axis=1)
    matches = sum(((ratings == own[:, None]) & given).sum(axis=1) for own in ratings.T)
    return np.asarray((matches - size) / (size * (size - 1)))


def _coefficients(ratings: Rows, weights: Floats) -> Floats:
    size, raters = (ratings != MISSING).sum(axis=1), ratings.shape[1]
    share = _pairs_agreeing(ratings)
    percent = weights @ share / weights.sum(axis=1)

    tallies = _tallies(ratings, weights)
    habits = tallies / tallies.sum(axis=2, keepdims=True)
    matches = (habits.sum(axis=1) ** 2).sum(axis=1) - (habits**2).sum(axis=(1, 2))
    kappa = 1 - (1 - percent) / (1 - matches / (raters * (raters - 1)))

    totals = tallies.sum(axis=1)
    values = totals.sum(axis=1)
    expected = (values**2 - (totals**2).sum(axis=1)) / (values - 1)
    alpha = 1 - weights @ (size * (1 - share)) / expected
    return np.array([kappa, alpha])


def _tallies(ratings: Rows, weights: Floats) -> Floats:
    """How often each rater gave each category, as a draws-by-raters-by-categories array."""
    segment, rater = np.nonzero(ratings != MISSING)
    shape = (len(weights), ratings.shape[1], int(ratings.max()) + 1)
    cells = np.arange(shape[0])[:, None] * shape[1] + rater
    cells = cells * shape[2] + ratings[segment, rater]
    tallies = np.bincount(cells.ravel(), weights[:, segment].ravel(), np.prod(shape))
    return np.asarray(tallies, float).reshape(shape)
