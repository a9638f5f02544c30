"""The features of the rows that retrains keep coming back to."""

from typing import Any

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.protocol import Learner
from codelearner.core.learn.space import Space
from codelearner.core.learn.views import joined

_BOX = 4000
"""Rows are kept about this many to a box, so that adding a few never copies them all."""


class Shelf:
    def __init__(self, source: Learner[Any] | Space, corpus: Corpus) -> None:
        self.source, self._corpus = source, corpus
        self._box_of = np.full(len(corpus), -1, np.int16)
        self._place_of = np.zeros(len(corpus), np.int16)
        self._boxes: list[Any] = []
        self._in_last = 0

    def stock(self, rows: Rows) -> None:
        missing = np.unique(rows[self._box_of[rows] < 0])
        for start in range(0, len(missing), _BOX):
            block = missing[start : start + _BOX]
            features = self.source.features(self._corpus, block)
            if self._in_last + len(block) > _BOX + _BOX // 2 or not self._boxes:
                self._boxes.append(features)
                self._in_last = 0
            else:
                self._boxes[-1] = joined([self._boxes[-1], features])
            self._box_of[block] = len(self._boxes) - 1
            self._place_of[block] = self._in_last + np.arange(len(block))
            self._in_last += len(block)

    def features(self, corpus: Corpus, rows: Rows) -> Any:
        """Rows that are not in stock are worked out, and not kept."""
        if corpus is not self._corpus or not len(rows):
            return self.source.features(corpus, rows)
        boxes = self._box_of[rows]
        parts = [
            self._boxes[box][self._place_of[rows[boxes == box]].astype(np.int64)]
            if box >= 0
            else self.source.features(corpus, rows[boxes == box])
            for box in np.unique(boxes).tolist()
        ]
        if len(parts) == 1:
            return parts[0]
        return joined(parts)[np.argsort(np.argsort(boxes, kind="stable"))]

    def follow(self, corpus: Corpus) -> None:
        """Takes a newly opened Corpus of the same batches."""
        self._corpus = corpus
