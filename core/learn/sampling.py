"""The rows that a retrain looks at, so that its work does not grow with the pool."""

from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.snapshot import Snapshot

WORKING_SAMPLE = 5000
FAIR_SAMPLE = 3000
_TOPPED_UP_EVERY = 500


@dataclass(frozen=True)
class Left:
    """Samples of the uncoded rows. Both are all of them, if they are few."""

    working: Rows
    """Those to rank."""
    fair: Rows
    """Those to estimate on."""
    panel: Rows
    """Both, and the rows that have left them since they were last topped up, ascending."""


class Samples:
    """Two independent shuffles of a corpus.

    The queue picks from the head of one, and so drains it of hard segments faster than it does
    the pool. Accuracy is estimated on the head of the other, which loses them at the pool's rate.
    """

    def __init__(self, corpus: Corpus, seed: int) -> None:
        rows = np.flatnonzero(corpus.filled)
        self._size = len(corpus)
        self._working, self._fair = (
            np.random.default_rng([seed, stream]).permutation(rows) for stream in (1, 2)
        )
        self.fixed = np.sort(self._working[:WORKING_SAMPLE])
        """The rows that a learner's features are set up on, whatever has been coded."""

    def left(self, snapshot: Snapshot) -> Left:
        done, earlier = self._done(snapshot, 1), self._done(snapshot, _TOPPED_UP_EVERY)
        if snapshot.left <= WORKING_SAMPLE:
            working = fair = self._working[~earlier[self._working]]
        else:
            working = _head(self._working, earlier, WORKING_SAMPLE)
            fair = _head(self._fair, earlier, FAIR_SAMPLE)
        return Left(working[~done[working]], fair[~done[fair]], np.union1d(working, fair))

    def _done(self, snapshot: Snapshot, step: int) -> Flags:
        done = np.zeros(self._size, bool)
        for rows in (snapshot.rows, np.array(snapshot.skipped, np.int64)):
            done[rows[: len(rows) - len(rows) % step]] = True
        return done


def _head(shuffle: Rows, done: Flags, size: int) -> Rows:
    head = shuffle[: size + np.count_nonzero(done)]
    return head[~done[head]][:size]
