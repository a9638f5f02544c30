"""The features of the rows that retrains keep coming back to."""

from typing import Any

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.protocol import Learner
from codelearner.core.learn.space import Space
from codelearner.core.learn.views import joined


class Shelf:
    def __init__(self, source: Learner[Any] | Space, corpus: Corpus) -> None:
        self.source, self._corpus = source, corpus
        self._places = np.full(len(corpus), -1, np.int32)
        self._features: Any = source.features(corpus, np.zeros(0, np.int64))
        self._size = 0

    def stock(self, rows: Rows) -> None:
        if len(missing := np.unique(rows[self._places[rows] < 0])):
            self._features = joined([self._features, self.source.features(self._corpus, missing)])
            self._places[missing] = self._size + np.arange(len(missing))
            self._size += len(missing)

    def features(self, corpus: Corpus, rows: Rows) -> Any:
        """Rows that are not in stock are worked out, and not kept."""
        if corpus is not self._corpus:
            return self.source.features(corpus, rows)
        places = self._places[rows].astype(np.int64)
        if (stocked := places >= 0).all():
            return self._features[places]
        parts = [self._features[places[stocked]], self.source.features(corpus, rows[~stocked])]
        return joined(parts)[np.argsort(np.argsort(~stocked, kind="stable"))]

    def follow(self, corpus: Corpus) -> None:
        """Takes a newly opened Corpus of the same batches."""
        self._corpus = corpus
