"""Which segments are like a text, and which are like nothing that was coded by hand."""

from functools import cached_property

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.auto import LARGEST_BASIS, evenly
from codelearner.core.learn.shelf import Shelf
from codelearner.core.learn.space import Space
from codelearner.core.learn.views import Reference, Views

_WEIGHTS = {"meaning": 0.6, "characters": 0.25, "words": 0.15}
_FOUND = 100
_BLOCK = 5000
_UNFAMILIAR_SHARE = 0.02
"""Of segments like those coded, about this share is flagged all the same."""


class Likeness:
    def __init__(self, space: Space, shelf: Shelf, corpus: Corpus, coded: Rows) -> None:
        self._space, self._shelf, self._corpus, self._coded = space, shelf, corpus, coded

    def nearest(self, text: str, rows: Rows) -> list[int]:
        wanted = Reference(self._space.of_texts([text]), _WEIGHTS)
        blocks = np.array_split(rows, len(rows) // _BLOCK + 1)
        found = np.concatenate([wanted.similarity(self.features(self._corpus, b)) for b in blocks])[
            :, 0
        ]
        best = np.argsort(-found, kind="stable")[:_FOUND]
        nearest: list[int] = rows[best[found[best] > 0]].tolist()
        return nearest

    def unfamiliar(self, views: Views) -> Flags:
        """Whether each is further from every coded segment than those are from one another."""
        known, threshold = self._known
        return known.similarity(views).max(axis=1) < threshold

    def features(self, corpus: Corpus, rows: Rows) -> Views:
        views: Views = self._shelf.features(corpus, rows)
        return views

    @cached_property
    def _known(self) -> tuple[Reference, float]:
        views = self.features(self._corpus, self._coded[evenly(len(self._coded), LARGEST_BASIS)])
        known = Reference(views, _WEIGHTS)
        among = known.similarity(views)
        np.fill_diagonal(among, 0)
        return known, max(float(np.quantile(among.max(axis=1), _UNFAMILIAR_SHARE)), 1e-3)
