"""Which segments are like a text, and which are like nothing that was coded by hand."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from codelearner.core.arrays import Flags, Rows, in_blocks
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.auto import LARGEST_BASIS, evenly
from codelearner.core.learn.ngrams import words
from codelearner.core.learn.shelf import Shelf
from codelearner.core.learn.space import Space
from codelearner.core.learn.views import Reference, Views

_WEIGHTS = {"meaning": 0.6, "characters": 0.25, "words": 0.15}
_FOUND = 100
_BLOCK = 5000
_WORDS_SOUGHT, _RARE_HITS, _RARE_BONUS = 8, 30, 0.3
_LEEWAY = 0.85
"""A text from outside the sample is always a little less well covered than one from within."""
_UNFAMILIAR_SHARE = 0.02
"""Of segments like those coded, about this share is flagged all the same."""


class Likeness:
    def __init__(self, space: Space, shelf: Shelf, corpus: Corpus, coded: Rows) -> None:
        self._space, self._shelf, self._corpus, self._coded = space, shelf, corpus, coded

    def nearest(self, text: str, uncoded: Rows | None) -> list[int]:
        """Among the coded rows and, if given, these and any others that share a rare word."""
        rows, sharing = self._coded, self._sharing_rare_words(text)
        if uncoded is not None:
            rows = np.unique(np.concatenate([rows, uncoded, sharing]))
        wanted = Reference(self._space.of_texts([text]), _WEIGHTS)
        views = (self.features(self._corpus, block) for block in in_blocks(rows, _BLOCK))
        found = np.concatenate([wanted.similarity(block)[:, 0] for block in views])
        found += _RARE_BONUS * np.isin(rows, sharing)
        best = np.argsort(-found, kind="stable")[:_FOUND]
        nearest: list[int] = rows[best[found[best] > 0]].tolist()
        return nearest

    def unfamiliar(self, views: Views, texts: Sequence[str]) -> Flags:
        """Whether each is further from every coded segment than those are from one another, or is
        spelled quite otherwise. The views miss the second, since they drop unknown terms."""
        known, least_likeness, least_coverage = self._known
        is_far = known.similarity(views).max(axis=1) < least_likeness
        return np.asarray(is_far | (self._space.coverage(texts) < least_coverage))

    def features(self, corpus: Corpus, rows: Rows) -> Views:
        views: Views = self._shelf.features(corpus, rows)
        return views

    def _sharing_rare_words(self, text: str) -> Rows:
        """The sample's vocabulary lacks such words, and their rows may lie outside the sample."""
        longest = sorted(dict.fromkeys(words(text)), key=len, reverse=True)[:_WORDS_SOUGHT]
        most = min(_RARE_HITS, self._corpus.segments // 100 + 2)
        hits = (list(islice(self._corpus.search(word), most + 1)) for word in longest)
        return np.array([row for rows in hits if len(rows) <= most for row in rows], np.int64)

    @cached_property
    def _known(self) -> tuple[Reference, float, float]:
        rows = self._coded[evenly(len(self._coded), LARGEST_BASIS)]
        views = self.features(self._corpus, rows)
        known = Reference(views, _WEIGHTS)
        among = known.similarity(views)
        np.fill_diagonal(among, 0)
        coverage = self._space.coverage([segment.text for segment in self._corpus.read(rows)])
        likeness, covered = np.quantile([among.max(axis=1), coverage], _UNFAMILIAR_SHARE, axis=1)
        return known, max(likeness, 1e-3), _LEEWAY * covered
