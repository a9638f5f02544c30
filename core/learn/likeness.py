"""Which segments are like a text, and which are like nothing that was coded by hand."""

from functools import cached_property

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.auto import LARGEST_BASIS, evenly
from codelearner.core.learn.shelf import Shelf
from codelearner.core.learn.space import Space
from codelearner.core.learn.views import Views, similarity

_WEIGHTS = {"meaning": 0.6, "characters": 0.25, "words": 0.15}
_FOUND = 100
_BLOCK = 5000
_UNFAMILIAR_SHARE = 0.02
"""Of segments like those coded, about this share is flagged all the same."""


class Likeness:
    def __init__(self, space: Space, shelf: Shelf, corpus: Corpus, coded: Rows) -> None:
        self._space, self._shelf, self._corpus, self._coded = space, shelf, corpus, coded

    def nearest(self, text: str, rows: Rows) -> list[int]:
        wanted = self._space.of_texts([text])
        blocks = np.array_split(rows, len(rows) // _BLOCK + 1)
        found = np.concatenate(
            [similarity(self._shelf.features(self._corpus, b), wanted, _WEIGHTS) for b in blocks]
        )[:, 0]
        best = np.argsort(-found, kind="stable")[:_FOUND]
        nearest: list[int] = rows[best[found[best] > 0]].tolist()
        return nearest

    def unfamiliar(self, views: Views) -> Flags:
        """Whether each is further from every coded segment than those are from one another."""
        return similarity(views, self._known, _WEIGHTS).max(axis=1) < self._threshold

    def features(self, corpus: Corpus, rows: Rows) -> Views:
        views: Views = self._shelf.features(corpus, rows)
        return views

    @cached_property
    def _known(self) -> Views:
        return self.features(self._corpus, self._coded[evenly(len(self._coded), LARGEST_BASIS)])

    @cached_property
    def _threshold(self) -> float:
        among: Floats = similarity(self._known, self._known, _WEIGHTS)
        np.fill_diagonal(among, 0)
        return max(float(np.quantile(among.max(axis=1), _UNFAMILIAR_SHARE)), 1e-3)
