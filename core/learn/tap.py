"""Medlock's Timed Aggregate Perceptron, one code against the rest.

A reconstruction from a damaged copy of Cambridge technical report UCAM-CL-TR-790, section 3.2.
From w = 0 and tau = 1, at each iteration t:

    Q = the samples with y (w . x) < 1;    u = the sum of y x over Q;    w += tau u / |u|
    L = (|Q+| / N+ + |Q-| / N-) / 2 for the new w;    beta = min(N+, N-) / N
    tau -= r - 1 if L fell, or else r t (L - the last L) beta

It stops when tau or L reaches zero.
"""

import numpy as np
from scipy.sparse import csr_array

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.learn.linear import Hyperplanes, LinearFeatures

MOST_ITERATIONS = 100
"""The source has no cap, but tau hardly falls for a rare code, whose beta is small."""

_CODES_AT_ONCE = 32


def train(x: csr_array, positive: Flags, rapidity: float = 1.0) -> Floats:
    """Features by codes: the weights for each column of `positive`, each on its own clock."""
    y = np.where(positive, 1, -1).astype(x.dtype)
    have = positive.sum(axis=0)
    lack = len(y) - have
    beta = np.minimum(have, lack) / len(y)
    weights = np.zeros((x.shape[1], y.shape[1]), x.dtype)
    # The arrays below keep only the columns of the codes that are still training.
    going, w = np.arange(y.shape[1]), weights.copy()
    tau, last, wrong = np.ones(len(going)), np.ones(len(going)), np.ones_like(positive)
    for t in range(1, MOST_ITERATIONS + 1):
        u = x.T @ (y * wrong)
        length = np.sqrt(np.einsum("ij,ij->j", u, u))
        u *= tau / np.where(length > 0, length, np.inf)
        w += u
        wrong = y * (x @ w) < 1
        missed = (wrong & positive).sum(axis=0)
        loss = (missed / have.clip(1) + (wrong.sum(axis=0) - missed) / lack.clip(1)) / 2
        tau -= np.where(loss < last, rapidity - 1, rapidity * t * (loss - last) * beta)
        last, on = loss, (tau > 0) & (loss > 0) & (length > 0) & (t < MOST_ITERATIONS)
        if not on.all():
            weights[:, going[~on]] = w[:, ~on]
            going, tau, last, have, lack, beta = (
                a[on] for a in (going, tau, last, have, lack, beta)
            )
            w, y, positive, wrong = (a.compress(on, axis=1) for a in (w, y, positive, wrong))
        if not len(going):
            break
    return weights


class Tap(LinearFeatures):
    def __init__(
        self, corpus: Corpus, sample: Rows, isa: bool = False, rapidity: float = 1.0, seed: int = 0
    ) -> None:
        super().__init__(corpus, sample, isa, seed)
        self._rapidity = rapidity

    def fit(self, features: csr_array, labels: Flags) -> Hyperplanes:
        seen = np.asarray(labels.any(axis=0))
        # A few hundred labels touch few of the terms, and every iteration passes over the weights.
        used = np.flatnonzero(np.bincount(features.indices))
        x, labels = csr_array(features[:, used]), labels[:, seen]
        weights = np.zeros((features.shape[1], labels.shape[1]), np.float32)
        for first in range(0, labels.shape[1], _CODES_AT_ONCE):
            codes = slice(first, first + _CODES_AT_ONCE)
            weights[used, codes] = train(x, np.ascontiguousarray(labels[:, codes]), self._rapidity)
        return Hyperplanes(weights, np.zeros(labels.shape[1]), seen)
