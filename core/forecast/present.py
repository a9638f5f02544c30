"""The accuracy now: the pool's confidences, corrected by the labels and held to the checks."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from codelearner.core.arrays import Floats
from codelearner.core.forecast.constants import Constants
from codelearner.core.forecast.estimate import CODING_LEVEL, Belief, angle_of, z_score
from codelearner.core.forecast.observations import Observations, Scored
from codelearner.core.learn.logistic import odds_clues, odds_weights

_PRIOR = [(1.0, 10**-0.5), (0.0, 2**-0.5)]
"""How firmly the learner's own confidences are believed, in slope and in level: as ten labels."""
_SURE = 0.005
_PRIOR_CHECKS = 10
_LEEWAY = 0.75
"""Over the root of the checks: one and a half of their standard errors, at most."""
_LATELY = (0, 0.05, 0.1, 0.2, 0.3)


class Tally(NamedTuple):
    """What the estimate rests on. To fit the constants, each field holds many cases at once."""

    claimed: float
    """The mean of the learner's confidences on the pool."""
    correction: float
    """What the regression on the labels would add to that."""
    surprise: float
    """How far the checks do better than the learner's confidences in them."""
    explained: float
    """How much of that the same correction accounts for."""
    drift: float
    """How much easier the pool looks than the checks, as an angle."""
    checks: int
    picked: int
    coded: int
    skew: float
    outdated: float
    outdated_error: float
    dispersion: float
    """The variance of one segment's agreement, as a share of a coin's with the same mean."""

    @property
    def picked_share(self) -> float:
        return self.picked / (self.checks + self.picked)

    def level(self, constants: Constants) -> tuple[Floats, Floats]:
        """The angle and variance of the expected accuracy."""
        labels, picked_share = self.checks + self.picked, self.picked_share
        doubt = (constants.model_doubt * picked_share) ** 2
        noise = self.dispersion * constants.noise**2 / 4
        # As checks mount up, they outweigh whatever the confidences may have got wrong.
        trust = doubt / (doubt + noise / self.checks)
        # Confidences that were tuned on labels which only train deserve less patience.
        heed = labels / (labels + constants.stubborn * (labels / self.coded) ** 2)
        residual = self.surprise - heed * self.explained
        # However few they are, the checks are never contradicted by more than luck explains.
        allowed = _LEEWAY / np.sqrt(self.checks)
        owed = residual - np.clip((1 - trust) * residual, -allowed, allowed)
        share = np.clip(self.claimed + heed * self.correction + owed, 0, 1)
        as_coded, angle = np.arcsin(np.sqrt([share, share * (1 - np.minimum(self.outdated, 1))]))
        variance = (
            noise / (self.checks + constants.picked_worth * self.picked)
            + doubt * (1 - trust)
            + (constants.drift_doubt * picked_share * self.drift) ** 2
            + (constants.skew_doubt * self.skew) ** 2
        )
        # A code that was missed can only lower the accuracy, so the interval's top must not rise.
        widest = (np.sqrt(variance) + (as_coded - angle) / z_score(CODING_LEVEL)) ** 2
        variance += (constants.outdated_doubt * self.outdated_error) ** 2
        bias = constants.picked_bias * picked_share * (1 - trust)
        return angle + bias - constants.optimism / np.sqrt(labels), np.minimum(variance, widest)


@dataclass(frozen=True)
class Present:
    pool: Floats
    """The agreement to expect on each segment of the pool sample."""
    tally: Tally

    def belief(self, constants: Constants) -> Belief:
        """About the expected accuracy, before the luck of which segments happen to be left."""
        angle, variance = self.tally.level(constants)
        return Belief(float(angle), float(np.sqrt(variance)))


def present(seen: Observations) -> Present:
    # Each label is scored twice, left out and in its turn, so each score counts for half.
    confidence, agreement = map(
        np.concatenate, zip(seen.checks, seen.picked, seen.in_turn, strict=True)
    )
    count = len(seen.checks.agreement) + len(seen.picked.agreement)
    each = np.full(len(agreement), count / len(agreement))
    line = odds_weights(odds_clues(confidence, _SURE), agreement, _PRIOR, each)
    errors = seen.checks.agreement - expit(line @ odds_clues(seen.checks.confidence, _SURE))
    mean = seen.checks.agreement.mean()
    # A few checks that all agree must not pass for proof that none ever errs.
    prior = _PRIOR_CHECKS / 4
    dispersion = (errors @ errors + prior) / (len(errors) * mean * (1 - mean) + prior)
    pool = expit(line @ odds_clues(seen.pool, _SURE))
    surprise = np.mean(seen.checks.agreement - seen.checks.confidence)
    tally = Tally(
        claimed=float(seen.pool.mean()),
        correction=float(pool.mean() - seen.pool.mean()),
        surprise=float(surprise),
        explained=float(surprise - errors.mean()),
        drift=angle_of(seen.pool.mean()) - angle_of(seen.checks.confidence.mean()),
        checks=len(errors),
        picked=count - len(errors),
        coded=seen.coded,
        skew=seen.skew,
        outdated=seen.outdated[0],
        outdated_error=seen.outdated[1],
        dispersion=min(dispersion, 1),
    )
    return Present(pool, tally)


def sway(seen: Observations, constants: Constants) -> tuple[float, float]:
    """How much lower, and how much higher, the estimate lately was, as angles.

    It is worked out again without the latest labels, since a verdict may not depend on when
    the retrains happened to fall.
    """

    def without(share: float) -> Belief:
        parts = seen.checks, seen.picked, seen.in_turn
        checks, picked, in_turn = (
            Scored(*(column[: round(len(column) * (1 - share))] for column in part))
            for part in parts
        )
        return present(replace(seen, checks=checks, picked=picked, in_turn=in_turn)).belief(
            constants
        )

    now, *lately = (without(share).angle for share in _LATELY)
    return now - min(now, *lately), max(now, *lately) - now
