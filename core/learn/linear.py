"""What the SVM and the perceptron share: their features, and a hyperplane for each code."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.learn.isa import WordVectors
from codelearner.core.learn.ngrams import Keys, Units, blocks, lookup, stacked
from codelearner.core.learn.unseen import with_unseen

MOST_TERMS = 20_000
"""Of each kind, the commonest: this bounds the weights, which are dense, with many codes."""

_ISA_WEIGHT = 0.7


@dataclass(frozen=True)
class Hyperplanes:
    weights: Floats
    """Features by the codes seen."""
    bias: Floats
    seen: Flags

    def scores(self, features: csr_array) -> Floats:
        return with_unseen(features @ self.weights + self.bias, self.seen)


@dataclass(frozen=True)
class Terms:
    """One kind of n-gram, with each term's inverse frequency in the sample."""

    keys: Keys
    weights: Floats

    @classmethod
    def commonest(cls, found: list[tuple[Keys, Rows]], segments: int) -> "Terms":
        keys, which = np.unique(np.concatenate([keys for keys, _ in found]), return_inverse=True)
        counts = np.bincount(which, np.concatenate([counts for _, counts in found]))
        kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_TERMS])
        return cls(keys[kept], np.log1p(segments / counts[kept]).astype(np.float32))

    def of(self, grams: Units) -> csr_array:
        matrix = grams.counted(lookup(self.keys, grams.values), len(self.keys))
        matrix.data = (1 + np.log(matrix.data)) * self.weights[matrix.indices]
        return _unit_rows(matrix)


class LinearFeatures:
    """Weighted words, word pairs and character trigrams and, if asked for, ISA vectors."""

    def __init__(self, corpus: Corpus, sample: Rows, isa: bool = False, seed: int = 0) -> None:
        found = [
            [np.unique(grams.values, return_counts=True) for grams in _grams(block)]
            for block in blocks(corpus, sample)
        ]
        self._terms = [
            Terms.commonest(list(kind), len(sample)) for kind in zip(*found, strict=True)
        ]
        self._vectors = WordVectors(corpus, sample, seed) if isa else None

    def features(self, corpus: Corpus, rows: Rows) -> csr_array:
        return stacked(corpus, rows, self._of)

    def _of(self, segments: list[Segment]) -> csr_array:
        parts = [
            terms.of(grams) for terms, grams in zip(self._terms, _grams(segments), strict=True)
        ]
        if self._vectors:
            parts.append(_ISA_WEIGHT * _unit_rows(csr_array(self._vectors.of(segments))))
        return _unit_rows(csr_array(hstack(parts, format="csr")))


def _grams(segments: list[Segment]) -> list[Units]:
    texts = [segment.text for segment in segments]
    speakers = [segment.speaker for segment in segments]
    words = Units.of_words(texts).framed(speakers)
    return [words, words.grams(1), Units.of_characters(texts).framed(speakers).grams(2)]


def _unit_rows(matrix: csr_array) -> csr_array:
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix
