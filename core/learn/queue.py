"""Which segments to code next: those whose labels would settle the most doubt about the others."""

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.learn.calibration import Guess

CANDIDATES = 800
LENGTH = 300
_PLANNED = 60


def doubts(guess: Guess, multi: bool) -> Floats:
    """From 0 to 1: how near the machine came to choosing otherwise."""
    chances = guess.probabilities
    if multi:
        return 1 - guess.confidence
    best = np.partition(np.pad(chances, ((0, 0), (1, 0))), -2, axis=1)
    return 1 - (best[:, -1] - best[:, -2])


def most_telling(covariance: Floats, noise: float, doubt: Floats) -> Rows:
    """The candidates in order, by how much of the doubtful ones' variance each would remove.

    A label teaches about the segments that vary with it, so this favours a doubtful segment with
    many like it over a lone oddity. Each pick is taken as coded before the next is made, which
    needs no label and leaves little to gain from its near-duplicates.
    """
    stakes = (doubt**2 + 1e-6).astype(covariance.dtype)
    variance, reach = np.diag(covariance).copy(), covariance**2 @ stakes
    explained = np.zeros((min(_PLANNED, len(doubt)), len(doubt)), covariance.dtype)
    picks: list[int] = []
    for step in range(len(explained) + 1):
        gain = stakes * reach / (variance.clip(min=0) + noise)
        gain[picks] = -np.inf
        if step == len(explained):
            break
        pick, known = int(gain.argmax()), explained[:step]
        news = (covariance[pick] - known[:, pick] @ known) / np.sqrt(max(variance[pick], 0) + noise)
        staked = news * stakes
        shared = covariance @ staked - (known @ staked) @ known
        reach += news * (news * (news @ staked) - 2 * shared)
        variance -= news**2
        explained[step] = news
        picks.append(pick)
    rest = np.argsort(-gain, kind="stable")[: len(doubt) - len(picks)]
    return np.concatenate([np.array(picks, np.int64), rest])
