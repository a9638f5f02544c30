"""Which labels are held out to judge the machine by, and which of them must go out together."""

from collections.abc import Callable
from functools import cache

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn import auto
from codelearner.core.names import folded
from codelearner.core.snapshot import Snapshot


def covered(snapshot: Snapshot) -> Rows:
    """The labels to hold out: all or, of very many, the checks first."""
    checks, others = np.flatnonzero(snapshot.checks), np.flatnonzero(~snapshot.checks)
    checks = checks[auto.evenly(len(checks), auto.LARGEST_BASIS)]
    return np.union1d(checks, others[auto.evenly(len(others), auto.LARGEST_BASIS - len(checks))])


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
