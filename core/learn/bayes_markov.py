"""The Bayes-Markov classifier of Forsyth, Ainsworth and Clarke (section 3.1 of their paper).

Each code has a Markov model of its texts, smoothed with the m-estimate over V distinct units:

    P(unit | context, code) = (count + m / V) / (context's count + m)

That is 1 / V times (1 + count V / m) / (1 + context's count / m). The first factor is the same
for every code, and the others are 1 wherever a count is 0, so sparse counts are all it takes.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_softmax

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.learn.ngrams import UNIT_BITS, Units, blocks, lookup, stacked
from codelearner.core.learn.unseen import with_unseen

M = 2.0
"""The paper gives no value."""


@dataclass(frozen=True)
class Counts:
    """Some rows of a matrix of n-gram counts. Training on them needs no copy."""

    matrix: csr_array
    positions: Rows

    def __getitem__(self, positions: Rows, /) -> "Counts":
        return Counts(self.matrix, self.positions[positions])

    def __len__(self) -> int:
        return len(self.positions)

    def by_code(self, labels: Flags) -> csr_array:
        """Codes by n-grams."""
        codes, segments = np.divmod(np.flatnonzero(labels.T), max(len(labels), 1))
        bounds = np.searchsorted(codes, np.arange(labels.shape[1] + 1)).astype(np.int32)
        members = (np.ones(len(codes), np.float32), self.positions[segments].astype(np.int32))
        shape = (labels.shape[1], self.matrix.shape[0])
        return csr_array(csr_array((*members, bounds), shape=shape) @ self.matrix)


@dataclass(frozen=True)
class MarkovModel:
    grams: csr_array
    """N-grams by codes: log(1 + count V / m)."""
    contexts: csr_array
    """Contexts by codes: log(1 + count / m)."""
    context_of: csr_array
    examples: Rows

    def log_joint(self, features: Counts) -> Floats:
        """log P(code) + log P(text | code), give or take one constant for each text."""
        return self._log_joint(features.matrix[features.positions])

    def scores(self, features: Counts) -> Floats:
        """The log posterior, tempered: raw, it makes every long text look certain."""
        counts, seen = features.matrix[features.positions], self.examples > 0
        temper = np.sqrt(np.maximum(counts.sum(axis=1), 1))[:, None]
        known = self._log_joint(counts)[:, seen] / temper
        return with_unseen(log_softmax(known, axis=1) if known.size else known, seen)

    def _log_joint(self, counts: csr_array) -> Floats:
        gains = (counts @ self.grams).toarray()
        losses = (counts @ self.context_of @ self.contexts).toarray()
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(self.examples) + gains - losses)


class BayesMarkov:
    def __init__(self, corpus: Corpus, sample: Rows, unit: str = "c", order: int = 2) -> None:
        self._split = {"c": Units.of_characters, "w": Units.of_words}[unit]
        self._order = order
        found = [np.unique(self._grams(block).values) for block in blocks(corpus, sample)]
        grams = np.unique(np.concatenate(found))
        bare = grams >> UNIT_BITS << UNIT_BITS
        self._units = max(len(np.unique(grams - bare)), 1)
        # Each context has a spare column, for the units that never follow it in the sample.
        self._keys = np.union1d(grams, bare)
        contexts, context = np.unique(self._keys >> UNIT_BITS, return_inverse=True)
        self._is_gram = np.isin(self._keys, grams)
        self._context_of = Units(self._keys, np.ones_like(context)).counted(context, len(contexts))

    def features(self, corpus: Corpus, rows: Rows) -> Counts:
        return Counts(stacked(corpus, rows, self._count), np.arange(len(rows)))

    def fit(self, features: Counts, labels: Flags) -> MarkovModel:
        grams = features.by_code(labels)
        contexts = grams @ self._context_of
        grams.data = np.log1p(grams.data * (self._units / M)) * self._is_gram[grams.indices]
        contexts.data = np.log1p(contexts.data / M)
        examples = np.count_nonzero(labels, axis=0)
        return MarkovModel(grams.T.tocsr(), contexts.T.tocsr(), self._context_of, examples)

    def _grams(self, segments: list[Segment]) -> Units:
        units = self._split(segment.text for segment in segments)
        return units.framed([segment.speaker for segment in segments]).grams(self._order)

    def _count(self, segments: list[Segment]) -> csr_array:
        grams = self._grams(segments)
        columns = lookup(self._keys, grams.values)
        new = columns < 0
        columns[new] = lookup(self._keys, grams.values[new] >> UNIT_BITS << UNIT_BITS)
        return grams.counted(columns, len(self._keys))
