"""The rows that a retrain looks at, so that its work does not grow with the pool."""

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.snapshot import Snapshot

WORKING_SAMPLE = 5000
FAIR_SAMPLE = 3000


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

    def left(self, snapshot: Snapshot) -> tuple[Rows, Rows]:
        """Uncoded rows to rank, and uncoded rows to estimate on: both all of them, if few."""
        done = np.zeros(self._size, bool)
        done[snapshot.rows] = done[list(snapshot.skipped)] = True
        working = _head(self._working, done, WORKING_SAMPLE)
        if snapshot.left <= WORKING_SAMPLE:
            return working, working
        return working, _head(self._fair, done, FAIR_SAMPLE)


def _head(shuffle: Rows, done: Flags, size: int) -> Rows:
    head = shuffle[: size + np.count_nonzero(done)]
    return head[~done[head]][:size]
