"""The Bayes-Markov classifier of Forsyth, Ainsworth and Clarke (section 3.1 of their paper).

Each code has a Markov model of its texts, smoothed with the m-estimate over V distinct units:

    P(unit | context, code) = (count + m / V) / (context's count + m)

That is 1 / V times (1 + count V / m) / (1 + context's count / m). The first factor is the same
for every code, and the others are 1 wherever a count is 0, so sparse counts are all it takes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, hstack

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.learn.ngrams import UNIT_BITS, Units, blocks, lookup, stacked
from codelearner.core.learn.unseen import with_unseen

M = 2.0
"""The paper gives no value."""

_SAMPLES_AT_ONCE = 16
_LARGEST_DENSE = 1_000_000


@dataclass(frozen=True)
class MarkovModel:
    weights: Floats | csr_array
    """By code: log(1 + count V / m) for each n-gram, then -log(1 + count / m) for each context."""
    examples: Rows

    def log_joint(self, features: csr_array) -> Floats:
        """log P(code) + log P(text | code), give or take one constant for each text."""
        sums = features @ self.weights
        with np.errstate(divide="ignore"):
            priors = np.log(self.examples)
        return np.asarray(priors + (sums.toarray() if isinstance(sums, csr_array) else sums))

    def scores(self, features: csr_array) -> Floats:
        """The log posterior, tempered by length: raw, it makes every long text look certain."""
        seen, units = self.examples > 0, features.sum(axis=1) / 2
        known = self.log_joint(features).T[seen] / np.sqrt(units.clip(1))
        if seen.any():
            known -= known.max(axis=0)
            known -= np.log(np.exp(known).sum(axis=0))
        return with_unseen(known.T, seen)


class BayesMarkov:
    def __init__(self, corpus: Corpus, sample: Rows, unit: str = "c", order: int = 2) -> None:
        self._split = {"c": Units.of_characters, "w": Units.of_words}[unit]
        self._order = order
        found = [np.unique(self._keys(block).values) for block in blocks(corpus, sample)]
        self.grams = np.unique(np.concatenate(found))
        self._contexts = np.unique(self.grams >> UNIT_BITS)
        distinct_units = len(np.unique(self.grams << UNIT_BITS))
        sizes = [len(self.grams), len(self._contexts)]
        self._scales = np.repeat(np.array([distinct_units / M, 1 / M], np.float32), sizes)
        self._signs = np.repeat(np.array([1, -1], np.float32), sizes)

    def features(self, corpus: Corpus, rows: Rows) -> csr_array:
        """The counts of each n-gram, and then of each context."""
        return stacked(corpus, rows, self._count)

    def fit(self, features: csr_array, labels: Flags) -> MarkovModel:
        counts = csc_array(features.T @ csc_array(labels, dtype=np.float32))
        return self._model(counts, labels.sum(axis=0))

    def fit_each(
        self, features: csr_array, labels: Flags, samples: Iterable[Rows]
    ) -> Iterator[MarkovModel]:
        """What `fit` gives for each sample of the segments. One pass counts for several samples."""
        members = [np.flatnonzero(has_code) for has_code in labels.T]
        used, tables = zip(*(_used_columns(features[rows]) for rows in members), strict=True)
        layout = np.concatenate(used), np.cumsum([0, *map(len, used)], dtype=np.int32)
        shape, waiting = (features.shape[1], labels.shape[1]), iter(samples)
        while batch := list(islice(waiting, _SAMPLES_AT_ONCE)):
            drawn = np.zeros((len(batch), len(labels)), bool)
            for flags, sample in zip(drawn, batch, strict=True):
                flags[sample] = True
            drawn_by_code = [drawn.T[rows].astype(np.float32) for rows in members]
            counts = np.vstack([table @ d for table, d in zip(tables, drawn_by_code, strict=True)])
            examples = np.array([d.sum(axis=0) for d in drawn_by_code], np.int64)
            for cells, sizes in zip(counts.T.copy(), examples.T, strict=True):
                yield self._model(csc_array((cells, *layout), shape=shape), sizes)

    def _model(self, counts: csc_array, examples: Rows) -> MarkovModel:
        scales, signs = self._scales.take(counts.indices), self._signs.take(counts.indices)
        counts.data = signs * np.log1p(counts.data * scales)
        is_small = counts.shape[0] * counts.shape[1] <= _LARGEST_DENSE
        return MarkovModel(counts.toarray("C") if is_small else counts.tocsr(), examples)

    def _keys(self, segments: list[Segment]) -> Units:
        units = self._split(segment.text for segment in segments)
        return units.framed([segment.speaker for segment in segments]).grams(self._order)

    def _count(self, segments: list[Segment]) -> csr_array:
        units = self._keys(segments)
        kinds = (self.grams, units.values), (self._contexts, units.values >> UNIT_BITS)
        counts = [units.counted(lookup(known, keys), len(known)) for known, keys in kinds]
        return csr_array(hstack(counts, format="csr"))


def _used_columns(counts: csr_array) -> tuple[NDArray[np.int32], csc_array]:
    """The columns that are not empty, and a matrix of those columns by the rows."""
    used, columns = np.unique(counts.indices, return_inverse=True)
    parts = counts.data, columns.astype(np.int32), counts.indptr
    return used, csc_array(parts, shape=(len(used), counts.shape[0]))
