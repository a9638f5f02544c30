"""All that the forecast measures on a machine. From here on, nothing depends on the learner."""

from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.forecast.estimate import angle_of
from codelearner.core.forecast.formulas import LOG_INVERSE, fit
from codelearner.core.forecast.vouching import vouching
from codelearner.core.learn.queue import doubts
from codelearner.core.learn.scoring import agreement, expected_agreement

if TYPE_CHECKING:
    from codelearner.core.learn.calibration import Guess
    from codelearner.core.learn.machine import Machine

_CURVE = np.array([1, 2, 4, 6, 8, 10, 12, 14]) / 16
"""The shares of the labels at which the learning curve is measured."""
_LEARNED_AFTER = 6
"""A code counts as less rare by a factor of e for each this many labels."""
_LOPSIDED = 0.3
_CLEARLY = 2
"""Over the root of the checks: about three standard errors of a difference."""
_RESAMPLED_LABELS, _MOST_REPEATS = 1000, 5
"""Few labels are reshuffled more often: it is cheap, and their curve is noisy."""


class Scored(NamedTuple):
    """Labels, as predicted by a model that had not seen them."""

    confidence: Floats
    agreement: Floats


@dataclass(frozen=True)
class Observations:
    coded: int
    left: int
    checks: Scored
    picked: Scored
    """The labels that were picked for their uncertainty."""
    in_turn: Scored
    """Both kinds again, each predicted from the labels before it."""
    pool: Floats
    """The confidence on a random sample of the segments left, in file order."""
    by_doubt: Rows
    """That sample, as uncertainty order would serve it."""
    curve: tuple[tuple[int, float], ...]
    """The paper's learning curve, scored on the checks."""
    rare: float
    """The share of labels whose code has too few to have been learned."""
    last_gain: float
    """How much better the pool is coded than by a model of half the labels, as an angle."""
    skew: float
    """The share of labels that would have to change code for all to look like the checks."""
    outdated: tuple[float, float] = (0, 0)
    """The share of the checks that were coded before the right code was in use, and its error."""
    misleading: float = 0
    """That share of the labels that train the machine."""

    @property
    def useful(self) -> float:
        """The labels, less those that only repeat one corner of the corpus."""
        return self.coded * (1 - self.skew)

    @property
    def is_lopsided(self) -> bool:
        """Whether the labels that only train are unlike the checks, as in a sorted file."""
        return self.skew > _LOPSIDED

    @property
    def plain_slope(self) -> float:
        return fit(LOG_INVERSE, *zip(*self.curve, strict=True)).b


def observe(machine: "Machine") -> Observations:
    """Needs enough checks for an estimate."""
    snapshot, evidence = machine.snapshot, machine.evidence
    all_checks, all_picked, outdated, misleading = vouching(snapshot, evidence.positions)
    checks, picked = all_checks[evidence.positions], all_picked[evidence.positions]
    given, coded = evidence.blind, len(snapshot.rows)
    multi = snapshot.settings.multi

    def scored(guess: "Guess", which: Flags) -> Scored:
        part = guess[which]
        return Scored(_claims(part, multi), agreement(part.chosen, given[which]))

    held_out = scored(evidence.held_out, checks)
    held_out = _no_worse_than_chance(held_out, evidence.held_out.chosen[checks], given[checks])
    pool = pool_of(machine)
    sizes = np.unique((_CURVE * len(given)).astype(int)).tolist()
    curve = [(0, 1 / max(len(snapshot.codes), 1))]
    repeats = min(max(_RESAMPLED_LABELS // len(given), 1), _MOST_REPEATS)
    for size, scores in zip(sizes, evidence.resampled(sizes, repeats), strict=True):
        if np.isfinite(scores[checks]).any():
            curve.append((size, float(np.nanmean(scores[checks]))))
    uses = snapshot.labels.sum(axis=0)
    # The first labels were predicted by models too unlike the present one.
    is_late = np.arange(len(given)) >= len(given) // 5
    return Observations(
        coded,
        snapshot.left,
        held_out,
        scored(evidence.held_out, picked),
        scored(evidence.prequential, (checks | picked) & is_late),
        _claims(pool, multi),
        np.argsort(-doubts(pool, multi), kind="stable"),
        (*curve, (coded, float(held_out.agreement.mean()))),
        float(uses @ np.exp(-uses / _LEARNED_AFTER) / max(uses.sum(), 1)),
        _last_gain(machine),
        _skew(snapshot.blind, all_checks, ~(snapshot.checks | all_picked)),
        outdated,
        misleading,
    )


def pool_of(machine: "Machine") -> "Guess":
    """The machine's view of what is left or, with nothing left, of the checks in its place."""
    evidence = machine.evidence
    if machine.snapshot.left:
        return evidence.pool[np.argsort(evidence.pool_rows)]
    return evidence.held_out[np.flatnonzero(machine.snapshot.checks[evidence.positions])]


def _claims(guess: "Guess", multi: bool) -> Floats:
    """With one code a segment, the confidence before the learner's own correction by the checks.

    That correction brings in the noise of a few checks, which the estimate weighs for itself.
    """
    return guess.confidence if multi else (guess.probabilities * guess.chosen).sum(axis=1)


def _no_worse_than_chance(scored: Scored, chosen: Flags, given: Flags) -> Scored:
    """Where the texts cannot tell two equally common codes apart, holding a label out tips the
    vote against it. So a score that is clearly below chance says only that nothing is learned."""
    by_chance = agreement(chosen, np.roll(given, len(given) // 2, axis=0))
    is_worse = np.mean(by_chance - scored.agreement) > _CLEARLY / np.sqrt(len(given))
    return Scored(scored.confidence, by_chance) if is_worse else scored


def _last_gain(machine: "Machine") -> float:
    """Both models are judged by the probabilities of today's, which are steadier than labels."""
    evidence = machine.evidence
    if not machine.snapshot.left:
        return 0.0

    def worth(guess: "Guess") -> float:
        return float(expected_agreement(guess.chosen, evidence.pool.probabilities).mean())

    halves = np.array_split(evidence.shuffled(machine.snapshot.settings.seed + _MOST_REPEATS), 2)
    before = fmean(worth(evidence.trained_on(np.sort(half))[1]) for half in halves)
    return angle_of(worth(evidence.pool)) - angle_of(before)


def _skew(labels: Flags, checks: Flags, others: Flags) -> float:
    if not others.any():
        return 0.0
    ours, theirs = labels[checks].mean(axis=0), labels[others].mean(axis=0)
    apart = abs(ours - theirs).sum() / max((ours + theirs).sum(), 1e-9)
    return float(min(apart * others.mean(), 1 - checks.mean()))
