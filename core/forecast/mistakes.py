"""Where the machine goes wrong: by code, by pair of codes, and by how sure it is."""

from collections.abc import Sequence

import numpy as np

from codelearner.core.arrays import Flags, Floats
from codelearner.core.forecast.estimate import Belief, angle_of, wilson
from codelearner.core.forecast.status import CodeScore, Confusion

_PAIRS = 3
_FEWEST_CONFUSIONS = 2
_PARTS = 20


def code_scores(
    names: Sequence[str], labels: Flags, given: Flags, chosen: Flags
) -> tuple[CodeScore, ...]:
    """From the codes that the coder gave and the machine chose on the checks; commonest first."""
    counts = (matrix.sum(axis=0).tolist() for matrix in (labels, given & chosen, chosen, given))
    scores = [
        CodeScore(name, count, *(wilson(hits, n) if n else None for n in (offered, wanted)))
        for name, count, hits, offered, wanted in zip(names, *counts, strict=True)
    ]
    return tuple(sorted(scores, key=lambda score: -score.labels))


def confusions(names: Sequence[str], given: Flags, chosen: Flags) -> tuple[Confusion, ...]:
    wrong = (given != chosen).any(axis=1)
    swaps = (1.0 * (given & ~chosen)[wrong]).T @ (1.0 * (chosen & ~given)[wrong])
    pairs = np.triu(swaps + swaps.T)
    firsts, seconds = np.nonzero(pairs >= _FEWEST_CONFUSIONS)
    found = [
        Confusion(names[first], names[second], float(pairs[first, second] / wrong.sum()))
        for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True)
    ]
    return tuple(sorted(found, key=lambda pair: -pair.share)[:_PAIRS])


def surest(pool: Floats, now: Belief) -> tuple[Belief, ...]:
    """The accuracy on ever larger shares of the pool, surest first."""
    ranked, shift = np.sort(pool)[::-1], now.angle - angle_of(float(pool.mean()))
    return tuple(
        Belief(
            angle_of(float(ranked[: -(-len(pool) * part // _PARTS)].mean())) + shift,
            now.spread * (_PARTS / part) ** 0.5,
        )
        for part in range(1, _PARTS + 1)
    )
