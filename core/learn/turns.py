"""A second pass over a transcript: a turn's code follows from the likely codes on either side.

A reply comes after a question, say. That is a weight for each pair of codes, which takes thousands
of labels to learn, so the pass is made only where there are that many.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from codelearner.core.arrays import Flags, Floats, Rows, in_blocks
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn import auto
from codelearner.core.learn.holding import Lesson
from codelearner.core.learn.shelf import Shelf

_MOST_CODES = 60
_SPREAD = 0.5
"""The standard deviation of each weight's prior, about zero."""
_BLOCK = 2000


def is_worthwhile(corpus: Corpus, lesson: Lesson) -> bool:
    size, codes = lesson.labels.shape
    return corpus.is_transcript and size > auto.LARGEST_BASIS and codes <= _MOST_CODES


def with_neighbours(corpus: Corpus, rows: Rows) -> Rows:
    around = _around(corpus, rows)
    return np.unique(around[around >= 0])


class Turns:
    def __init__(
        self, model: auto.KernelModel, shelf: Shelf, corpus: Corpus, lesson: Lesson
    ) -> None:
        """Learns from the labels outside the basis, so that those held out stay unseen."""
        self._model, self._shelf, self._corpus = model, shelf, corpus
        rows, labels, others = lesson.rows, lesson.labels, lesson.others
        # A coded neighbour is scored as if it were not: most of the pool's neighbours are not.
        self._known = np.zeros(labels.shape, np.float32)
        self._known[lesson.held] = model.held_out
        for block in in_blocks(others, _BLOCK):
            self._known[block] = model.left_out(shelf.features(corpus, rows[block]), labels[block])
        self._places = {row: place for place, row in enumerate(rows.tolist())}
        self._weights = _fitted(*self._first_pass(corpus, rows[others]), labels[others])

    def scores(self, corpus: Corpus, rows: Rows) -> Floats:
        own, clues = self._first_pass(corpus, rows)
        return own + clues @ self._weights

    def _first_pass(self, corpus: Corpus, rows: Rows) -> tuple[Floats, Floats]:
        """The rows' own scores, and the probabilities for each and for its two neighbours."""
        around = _around(corpus, rows)
        needed = np.unique(around[around >= 0])
        known = self._places if corpus is self._corpus else {}
        places = np.array([known.get(row, -1) for row in needed.tolist()], np.int64)
        scores, unknown = self._known[places], np.flatnonzero(places < 0)
        for block in in_blocks(unknown, _BLOCK):
            scores[block] = self._model.scores(self._shelf.features(corpus, needed[block]))
        at = np.searchsorted(needed, around)
        chances = softmax(scores, axis=1)[at] * (around >= 0)[..., None]
        own = scores[at[:, 0]]
        return own, np.hstack([own - own.mean(axis=1, keepdims=True), *chances.swapaxes(0, 1)[1:]])


def _around(corpus: Corpus, rows: Rows) -> Rows:
    """Each row, the one before it and the one after it; -1 where there is none."""
    segments = map(corpus.segment, rows.tolist())
    found = [-1 if row is None else row for s in segments for row in (s.row, s.before, s.after)]
    return np.array(found, np.int64).reshape(-1, 3)


def _fitted(own: Floats, clues: Floats, labels: Flags) -> Floats:
    """Multinomial logistic regression on the clues, starting from the first pass's scores."""
    shares = labels / labels.sum(axis=1, keepdims=True).clip(min=1)
    totals, shape = shares.sum(axis=1, keepdims=True), (clues.shape[1], labels.shape[1])
    clues = clues.astype(np.float64)

    def cost(flat: Floats) -> tuple[float, Floats]:
        log_chances = log_softmax(own + clues @ flat.reshape(shape), axis=1)
        slope = (clues.T @ (np.exp(log_chances) * totals - shares)).ravel() + flat / _SPREAD**2
        return float(flat @ flat / (2 * _SPREAD**2) - np.sum(shares * log_chances)), slope

    start = np.zeros(shape).ravel()
    best = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return best.x.reshape(shape).astype(np.float32)
