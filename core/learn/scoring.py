"""The one measure of how well machine codes agree with a coder's."""

import numpy as np

from codelearner.core.arrays import Flags, Floats


def agreement(chosen: Flags, labels: Flags) -> Floats:
    """For each segment, the F1 of its two sets of codes, or 1 if both are empty.

    With one code a segment that is 1 for a match and 0 otherwise, so its mean is plain accuracy.
    """
    sizes = chosen.sum(axis=-1) + labels.sum(axis=-1)
    shared = (chosen & labels).sum(axis=-1)
    return np.where(sizes == 0, 1.0, 2 * shared / np.maximum(sizes, 1))


def expected_agreement(chosen: Flags, chances: Floats) -> Floats:
    """The same, given only each code's probability. With several codes it is an approximation."""
    sizes = chosen.sum(axis=-1)
    shared = 2 * (chosen * chances).sum(axis=-1) / np.maximum(sizes + chances.sum(axis=-1), 1)
    return np.asarray(np.where(sizes == 0, (1 - chances).prod(axis=-1), shared))
