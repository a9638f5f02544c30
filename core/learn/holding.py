"""Which labels teach, which are held out to judge the machine by, and which go out together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn import auto
from codelearner.core.names import folded
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.events import Draw

MOST_LABELS = 50_000
_SCRAMBLER = 2654435761


@dataclass(frozen=True)
class Lesson:
    """The labels that a machine is trained on: all, up to a limit, in the snapshot's order."""

    places: Rows
    """In the snapshot."""
    rows: Rows
    labels: Flags
    held: Rows
    """Which of these are also held out, in turn, as evidence."""

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        """Of too many, checks come first and labels given in bulk last. The rest goes by a scramble
        of the rows, so that one more label changes the choice little."""
        rows, in_bulk = snapshot.rows, np.isin(snapshot.draws, [Draw.BULK, Draw.IMPORT])
        order = np.lexsort([rows * _SCRAMBLER % 2**32, in_bulk, ~snapshot.checks])
        places = np.sort(order[:MOST_LABELS])
        labels = snapshot.labels if len(places) == len(rows) else snapshot.labels[places]
        held = np.searchsorted(places, np.sort(order[: auto.LARGEST_BASIS]))
        return cls(places, rows[places], labels, held)

    @property
    def others(self) -> Rows:
        """Those that are not held out."""
        return np.delete(np.arange(len(self.rows)), self.held)


def text_numbers(corpus: Corpus) -> Callable[[int], int]:
    """For a row, a number that it shares with the rows that have the same text."""
    return cache(lambda row: hash(folded(corpus.segment(row).text)))


def twins(number_of: Callable[[int], int], coded: Rows, checks: Flags, left: Rows) -> Rows:
    """One number for the labels that must be held out together, as copies of one text.

    A copy that chance brought is fair help, since the segments left have such copies too. But where
    copies were sought out until none is left, they would vouch only for one another.
    """
    texts = np.array([number_of(row) for row in coded.tolist()])
    _, first, which, copies = np.unique(texts, True, True, True)
    suspect = np.isin(texts, texts[~checks]) & (copies[which] > 1)
    if suspect.any():
        suspect &= ~np.isin(texts, [number_of(row) for row in left.tolist()])
    return np.where(suspect, first[which], np.arange(len(coded)))
