"""The labels at one moment: all that training needs from the store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.store.codebook import Code, Codebook
from codelearner.core.store.labels import Decision
from codelearner.core.store.ledger import Ledger
from codelearner.core.store.settings import Settings

_PACE_LABELS = 200
_BREAK_SECONDS = 120


@dataclass(frozen=True)
class Snapshot:
    """Its arrays have one entry for each coded segment, in the order in which they were coded."""

    settings: Settings
    codebook: Codebook
    decisions: tuple[Decision, ...]
    skipped: tuple[int, ...]
    starts: tuple[int, ...]
    """Each batch's first row, and then the number of rows."""
    batch_segments: tuple[int, ...]
    """How many of each batch's rows are not blank."""
    added_after: tuple[int, ...]
    """For each code on offer, how many of the decisions were made before it was added."""
    pace: float | None = None
    """The coder's seconds a label."""
    warnings: tuple[str, ...] = ()
    """What the forecast must be read with: a damaged journal, or coders who disagree."""

    @classmethod
    def of(cls, ledger: Ledger, corpus: Corpus) -> "Snapshot":
        return cls(
            ledger.settings,
            ledger.codebook,
            tuple(ledger.decisions.values()),
            tuple(ledger.skipped),
            corpus.starts,
            tuple(batch.segments for batch in corpus.batches),
            tuple(ledger.added_after.get(code.id, 0) for code in ledger.codebook.active),
        )

    @property
    def codes(self) -> tuple[Code, ...]:
        """The columns of the label matrices. A label with only retired codes is a row of False."""
        return self.codebook.active

    @property
    def segments(self) -> int:
        return sum(self.batch_segments)

    @property
    def left(self) -> int:
        """How many segments are left to the machine."""
        return self.segments - len(self.decisions) - len(self.skipped)

    @cached_property
    def rows(self) -> Rows:
        return np.array([decision.row for decision in self.decisions], np.int64)

    @cached_property
    def draws(self) -> np.ndarray[tuple[int], np.dtype[np.str_]]:
        return np.array([decision.draw for decision in self.decisions], np.str_)

    @cached_property
    def labels(self) -> Flags:
        """The segments-by-codes matrix to train on."""
        return self.matrix(decision.codes for decision in self.decisions)

    @cached_property
    def blind(self) -> Flags:
        """The labels to score against: as they stood before any review the model prompted."""
        return self.matrix(decision.blind for decision in self.decisions)

    @cached_property
    def checks(self) -> Flags:
        """The labels that vouch for accuracy.

        A batch's checks say nothing about another batch. So where one has more than its share of
        them, as the first wave of a survey has once a second is added, the excess only trains.
        """
        checks = np.array([decision.check for decision in self.decisions], bool)
        if len(self.batch_segments) == 1 or not self.left:
            return checks
        batch, count = self._batch_of(self.rows), len(self.batch_segments)
        done = np.bincount([*batch, *self._batch_of(self.skipped)], minlength=count)
        left, have = self.batch_segments - done, np.bincount(batch[checks], minlength=count)
        # A batch may fall short of its share by chance: about one standard error.
        rate = ((have + np.sqrt(have + 1))[left > 0] / left[left > 0]).min()
        for index, share in enumerate(np.ceil(rate * left).astype(int)):
            checks[np.flatnonzero(checks & (batch == index))[share:]] = False
        return checks

    def uncoded(self, corpus: Corpus) -> Rows:
        """The rows left to the machine, in file order: not blank, not coded and not skipped."""
        left = corpus.filled[: self.starts[-1]].copy()
        left[self.rows] = left[list(self.skipped)] = False
        return np.flatnonzero(left)

    def matrix(self, labels: Iterable[Sequence[str]]) -> Flags:
        """Labels, each given as code ids, as a segments-by-codes matrix."""
        column = {code.id: index for index, code in enumerate(self.codes)}
        columns = {id: column.get(self.codebook.resolve([id])[0].id) for id in self.codebook.by_id}
        labels = list(labels)
        matrix = np.zeros((len(labels), len(column)), bool)
        for index, ids in enumerate(labels):
            for id in ids:
                if columns.get(id) is not None:
                    matrix[index, columns[id]] = True
        return matrix

    def _batch_of(self, rows: Sequence[int] | Rows) -> Rows:
        return np.searchsorted(self.starts, rows, "right") - 1


def pace(ledger: Ledger, coder: str) -> float | None:
    """The seconds that this coder has lately taken over a label, breaks left out."""
    times = [event.at for event in ledger.history(coder)[-_PACE_LABELS:] if event.labels]
    gaps = [late - early for early, late in pairwise(times) if 0 <= late - early < _BREAK_SECONDS]
    return fmean(gaps) if len(gaps) >= 5 else None
