"""A file whose codes are known, to measure against."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import CodeLearnerError
from codelearner.core.importing import Source, labelled_corpus
from codelearner.core.learn.scoring import agreement
from codelearner.core.store.edits import MOST_CODES

FEWEST_SEGMENTS = 10
_PAIRS = 20_000


@dataclass(frozen=True)
class Labelled:
    corpus: Corpus
    known: dict[int, tuple[str, ...]]
    """The code names of each labelled row, in file order."""

    @cached_property
    def rows(self) -> Rows:
        return np.fromiter(self.known, np.int64)

    @cached_property
    def codes(self) -> list[str]:
        return sorted({name for names in self.known.values() for name in names})

    @cached_property
    def labels(self) -> Flags:
        """`rows` by `codes`."""
        column = {name: index for index, name in enumerate(self.codes)}
        labels = np.zeros((len(self.known), len(column)), bool)
        for flags, names in zip(labels, self.known.values(), strict=True):
            flags[[column[name] for name in names]] = True
        return labels

    @cached_property
    def multi(self) -> bool:
        return any(len(names) != 1 for names in self.known.values())

    @property
    def unlabelled(self) -> Rows:
        return np.setdiff1d(np.flatnonzero(self.corpus.filled), self.rows)

    def commonest_rate(self) -> float:
        """The agreement of always guessing the commonest code."""
        guess = np.arange(len(self.codes)) == self.labels.sum(axis=0).argmax()
        return float(agreement(np.broadcast_to(guess, self.labels.shape), self.labels).mean())

    def chance_rate(self) -> float:
        """The agreement of two segments drawn at random: for one code each, Klecka's formula."""
        if not self.multi:
            return float(np.sum(self.labels.mean(axis=0) ** 2))
        first, second = np.random.default_rng(0).integers(len(self.rows), size=(2, _PAIRS))
        return float(agreement(self.labels[first], self.labels[second]).mean())


@contextmanager
def open_labelled(source: Source) -> Iterator[Labelled]:
    with labelled_corpus(source) as (corpus, known):
        found = Labelled(corpus, dict(known))
        if len(known) < FEWEST_SEGMENTS:
            raise CodeLearnerError(
                f"Only {len(known)} segments have a code, and a study takes {FEWEST_SEGMENTS}: "
                "check --label, or code some more."
            )
        if len(found.codes) < 2:
            raise CodeLearnerError(
                "Every segment has the same code, so there is nothing to learn: check --label."
            )
        if len(found.codes) > MOST_CODES:
            raise CodeLearnerError(
                f"There are {len(found.codes):,} different labels, and the limit is "
                f"{MOST_CODES:,}: check that --label names a column of codes."
            )
        yield found
