"""What a code without examples scores."""

import numpy as np

from codelearner.core.arrays import Flags, Floats

_GAP = 3.0


def with_unseen(known: Floats, seen: Flags) -> Floats:
    """Widens the scores of the codes seen to all codes, with the others last and below zero."""
    floor = known.min(axis=1, keepdims=True, initial=0) - _GAP
    scores = np.repeat(floor, len(seen), axis=1)
    scores[:, seen] = known
    return scores
